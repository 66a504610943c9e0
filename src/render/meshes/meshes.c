#include "render/meshes/meshes.h"

#include "render/meshes/occlusion.h"

// Enough instances to be worth a look at the depth buffer.
enum { CROWD = 1 << 15 };

typedef struct {
    Gpu *gpu;
    const Stage *stage;
    Targets *targets;
    Meshes *meshes;
    const Instance *instances;
    const InstanceRun *opaque, *translucent, *end; // the runs, in that sequence
    bool keeps_depths;
    int peels; // the translucent surfaces of a pixel that are put in order one by one
    Sample sample;
} Drawing;

void meshes_init(Meshes *meshes, Set *set, bool culls) {
    *meshes = (Meshes){
        .set = set, .instances.format = GL_RGBA32F, .visible.format = GL_RGBA32F, .culls = culls};
    surfaces_init(&meshes->surfaces);
    glCreateQueries(GL_ANY_SAMPLES_PASSED, 1, &meshes->query);
}

void meshes_clear(Meshes *meshes) {
    glDeleteQueries(1, &meshes->query);
    surfaces_clear(&meshes->surfaces);
    buffer_clear(&meshes->instances);
    buffer_clear(&meshes->visible);
}

static Program *program_for(const Drawing *drawing, const Material *material) {
    const Stage *stage = drawing->stage;
    bool cube = material->geometry->type == MESH_CUBE;
    bool lit = material->lit && material->show == SHOW_LIGHT;
    // The sun is the same all over a face; a flash is not.
    bool by_pixel = lit && stage->has_flashes;
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "MOTION_BLUR", stage->blurs);
    define_int(defines, "CUBE", cube);
    define_int(defines, "TRANSLUCENT", material->blend != BLEND_OPAQUE);
    define_int(defines, "LIT", material->lit);
    define_int(defines, "LIT_BY_PIXEL", by_pixel);
    define_int(defines, "SMOOTH", (lit && !cube && !by_pixel) || material->show == SHOW_DEPTH);
    define_int(defines, "TWO_SIDED", material->two_sided);
    define_int(defines, "DETAILS", drawing->keeps_depths);
    define_int(defines, "DEPTH_LAYER", material->show == SHOW_DEPTH);
    return gpu_program(drawing->gpu, "meshes/meshes", defines->str);
}

// The run's program must be in use.
static void draw_run(const Drawing *drawing, const InstanceRun *run, const Buffer *instances) {
    Gpu *gpu = drawing->gpu;
    const MeshGeometry *geometry = run->material.geometry;
    if (gpu->error)
        return;
    int copies = MIN(geometry->copies, run->count);
    glUniform4i(gpu_uniform(gpu, "run"), run->first, run->count, copies, geometry->vertex_count);
    glUniformMatrix4fv(gpu_uniform(gpu, "sample_to_clip"), 1, false,
                       drawing->sample.to_clip.raw[0]);
    glUniform4fv(gpu_uniform(gpu, "sample_viewer"), 1, drawing->sample.viewer.raw);
    glUniform1f(gpu_uniform(gpu, "sample_moment"), drawing->sample.moment);
    glUniform1f(gpu_uniform(gpu, "mesh_reach"), geometry->measures.reach);
    glUniform1i(gpu_uniform(gpu, "show"), run->material.show);
    (run->material.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    // The canvas's rows run downwards.
    glFrontFace(geometry->measures.inside_out ? GL_CCW : GL_CW);
    buffer_bind_fetch(instances, FETCH_RECORDS);
    buffer_bind_fetch(&geometry->vertices, FETCH_INPUT);
    glVertexArrayElementBuffer(gpu->empty_vertex_array, geometry->indices.name);
    glDrawElementsInstanced(GL_TRIANGLES, copies * geometry->index_count, GL_UNSIGNED_INT, NULL,
                            (run->count + copies - 1) / copies);
}

// Opaque runs go from the front, so each part of a crowd hides some of the next.
static void draw_crowd(const Drawing *drawing, const InstanceRun *run) {
    Buffer *buffer = &drawing->meshes->visible;
    for (int done = 0; done < run->count && !drawing->gpu->error; done += CROWD) {
        g_autoptr(GArray) visible = occlusion_keep_visible(
            drawing->stage->canvas, &drawing->targets->depth, depth_rule(drawing->stage),
            drawing->instances + run->first + done, MIN(CROWD, run->count - done));
        if (visible->len == 0)
            continue;
        buffer_upload(drawing->gpu, buffer, visible->data, visible->len * sizeof(Instance));
        draw_run(drawing, &(InstanceRun){run->material, 0, (int)visible->len}, buffer);
    }
}

static void draw_opaque(const Drawing *drawing) {
    Targets *targets = drawing->targets;
    Meshes *meshes = drawing->meshes;
    bool any = drawing->opaque < drawing->translucent;
    bool details =
        any && drawing->keeps_depths && drawing->sample.index == drawing->sample.count - 1;
    targets_begin(drawing->gpu, targets, drawing->stage,
                  (Attachments){.depth = &targets->depth,
                                .colors = {any ? &targets->packed_light : NULL,
                                           details ? &targets->details : NULL}},
                  meshes->surfaces.bounds);
    set_hide_meshes(meshes->set, &drawing->sample);
    // Nearness is measured from the camera at the middle of the shutter's time.
    bool culls = meshes->culls && !drawing->stage->camera_blurs;
    for (const InstanceRun *run = drawing->opaque; run < drawing->translucent; run++) {
        gpu_use(drawing->gpu, program_for(drawing, &run->material));
        if (culls && run->count > 2 * CROWD)
            draw_crowd(drawing, run);
        else
            draw_run(drawing, run, &meshes->instances);
    }
    targets_end();
}

// Returns whether it found any surface.
static bool draw_translucent(const Drawing *drawing, int pass) {
    Gpu *gpu = drawing->gpu;
    Targets *targets = drawing->targets;
    Meshes *meshes = drawing->meshes;
    BlockRange bounds = meshes->surfaces.bounds;
    DepthRule rule = depth_rule(drawing->stage);
    bool blends = pass == drawing->peels;
    Texture *keys = &targets->keys[pass % 2];
    targets_begin(gpu, targets, drawing->stage,
                  (Attachments){.depth = blends ? NULL : &targets->peel_depth,
                                .colors = {&targets->light, keys}},
                  bounds);
    targets_fill(gpu, keys, bounds, (vec4s){{rule.of_nothing}});
    if (blends) {
        targets_fill(gpu, &targets->light, bounds, glms_vec4_zero());
        glEnable(GL_BLEND);
    }
    glBindTextureUnit(FETCH_EXTRA, targets->depth.name);
    glBindTextureUnit(FETCH_JOBS,
                      pass > 0 ? targets->keys[(pass - 1) % 2].name : targets->depth.name);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, meshes->query);
    for (const InstanceRun *run = drawing->translucent; run < drawing->end; run++) {
        gpu_use(gpu, program_for(drawing, &run->material));
        glUniform1f(gpu_uniform(gpu, "nearer"), rule.factor > 0 ? 1 : -1);
        glUniform1i(gpu_uniform(gpu, "is_first_pass"), pass == 0);
        glUniform1i(gpu_uniform(gpu, "blends"), blends);
        glBlendFunci(0, run->material.show == SHOW_HOLE ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glBlendFuncSeparatei(1, GL_ONE, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        draw_run(drawing, run, &meshes->instances);
    }
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    targets_end();
    GLuint found = 0;
    glGetQueryObjectuiv(meshes->query, GL_QUERY_RESULT, &found);
    return found;
}

static void draw_sample(const Drawing *drawing) {
    Surfaces *surfaces = &drawing->meshes->surfaces;
    Targets *targets = drawing->targets;
    bool any_opaque = drawing->opaque < drawing->translucent;
    Sheet sheet = {.type = SHEET_TRANSLUCENT,
                   .first_sample = drawing->sample.index,
                   .sample_count = 1,
                   .total_samples = drawing->sample.count,
                   .seen_through = drawing->translucent < drawing->end,
                   .is_front = true};
    draw_opaque(drawing);
    for (int pass = 0; sheet.seen_through && pass <= drawing->peels; pass++) {
        sheet.layer = any_opaque + pass;
        sheet.depths = &targets->keys[pass % 2];
        // A layer that an earlier sample found must hear of this one too.
        if (!draw_translucent(drawing, pass) && sheet.layer >= surfaces->layer_count)
            break;
        targets_gather(drawing->gpu, targets, drawing->stage, surfaces, &sheet);
        sheet.is_front = false;
    }
    sheet.type = SHEET_OPAQUE;
    sheet.layer = 0;
    sheet.depths = &targets->depth;
    if (any_opaque)
        targets_gather(drawing->gpu, targets, drawing->stage, surfaces, &sheet);
}

// Marks the blocks that instances may touch, and returns how many samples they need.
static int survey(const Drawing *drawing, int count) {
    const Canvas *canvas = drawing->stage->canvas;
    Surfaces *surfaces = &drawing->meshes->surfaces;
    surfaces_begin(surfaces, canvas,
                   LAYER_LIGHT_TEXELS + (drawing->keeps_depths ? SURFACE_TEXELS : 1));
    float smear = 0;
    for (const Instance *instance = drawing->instances; instance < drawing->instances + count;
         instance++) {
        smear = fmaxf(smear, instance->smear);
        surfaces_mark(surfaces, canvas, instance_blocks(instance, canvas));
    }
    surfaces_give_slots(drawing->gpu, surfaces, canvas);
    return MAX(samples_for(drawing->stage, smear), drawing->meshes->set->samples);
}

void meshes_draw(Meshes *meshes, Canvas *canvas, Instances *instances, LaterSprites later) {
    meshes->surfaces.layer_count = 0;
    int count = (int)instances->items->len;
    if (count == 0)
        return;
    instances_sort(instances);
    const InstanceRun *runs = &g_array_index(instances->runs, InstanceRun, 0);
    Drawing drawing = {meshes->set->gpu,
                       meshes->set->stage,
                       meshes->set->targets,
                       meshes,
                       &g_array_index(instances->items, Instance, 0),
                       runs,
                       runs,
                       runs + instances->runs->len,
                       .keeps_depths = later.any};
    // Among things that only add light, no order matters.
    bool covers = later.cover;
    for (const InstanceRun *run = runs; run < drawing.end; run++) {
        drawing.translucent += run->material.blend == BLEND_OPAQUE;
        covers |= run->material.blend == BLEND_OVER;
    }
    drawing.peels = covers ? MOST_PEELS : 0;
    buffer_upload(drawing.gpu, &meshes->instances, drawing.instances,
                  (size_t)count * sizeof(Instance));
    int samples = survey(&drawing, count);
    for (int i = 0; i < samples && !drawing.gpu->error; i++) {
        drawing.sample = sample_choose(drawing.stage, i, samples);
        draw_sample(&drawing);
    }
    surfaces_compose(drawing.gpu, &meshes->surfaces, canvas);
}
