#include "render/meshes/meshes.h"

typedef struct {
    Gpu *gpu;
    const Stage *stage;
    Targets *targets;
    Meshes *meshes;
    const InstanceRun *opaque, *translucent, *end; // the runs, in that sequence
    bool keeps_depths;
    int peels;         // the translucent surfaces of a pixel that are put in order one by one
    Band slots;        // that take this number of samples,
    BlockRange bounds; // and where they are
    Sample sample;
} Drawing;

void meshes_init(Meshes *meshes, Set *set) {
    *meshes = (Meshes){.set = set, .instances.format = GL_RGBA32F};
    surfaces_init(&meshes->surfaces);
    glCreateQueries(GL_ANY_SAMPLES_PASSED, 1, &meshes->query);
}

void meshes_clear(Meshes *meshes) {
    glDeleteQueries(1, &meshes->query);
    surfaces_clear(&meshes->surfaces);
    buffer_clear(&meshes->instances);
}

static Program *program_for(const Drawing *drawing, const Material *material) {
    const Stage *stage = drawing->stage;
    bool cube = material->geometry->choice.type == MESH_CUBE;
    bool lit = material->lit && material->show == SHOW_LIGHT;
    // The sun is the same all over a face; a flash is not.
    bool by_pixel =
        (lit && (stage->has_flashes || stage->has_shadows)) || material->show >= SHOW_MOTION;
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "MOTION_BLUR", stage->blurs);
    define_int(defines, "CUBE", cube);
    define_int(defines, "TRANSLUCENT", material->blend != BLEND_OPAQUE);
    define_int(defines, "LIT", material->lit);
    define_int(defines, "BY_PIXEL", by_pixel);
    define_int(defines, "SMOOTH", (lit && !cube && !by_pixel) || material->show == SHOW_DEPTH);
    define_int(defines, "TWO_SIDED", material->two_sided);
    define_int(defines, "DETAILS", drawing->keeps_depths);
    define_int(defines, "SHOW", material->show);
    return gpu_program(drawing->gpu, "meshes/meshes", defines->str);
}

// The run's program must be in use.
static void draw_run(const Drawing *drawing, const InstanceRun *run) {
    Gpu *gpu = drawing->gpu;
    MeshGeometry *geometry = run->material.geometry;
    const MeshBuffers *buffers = mesh_geometry_buffers(gpu, geometry);
    if (gpu->error)
        return;
    int copies = MIN(buffers->copies, run->count);
    glUniform4i(gpu_uniform(gpu, "run"), run->first, run->count, copies, buffers->vertex_count);
    glUniformMatrix4fv(gpu_uniform(gpu, "sample_to_clip"), 1, false,
                       drawing->sample.to_clip.raw[0]);
    glUniform4fv(gpu_uniform(gpu, "sample_viewer"), 1, drawing->sample.viewer.raw);
    glUniform1f(gpu_uniform(gpu, "sample_moment"), drawing->sample.moment);
    glUniform1f(gpu_uniform(gpu, "mesh_reach"), geometry->measures.reach);
    (run->material.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    // The canvas's rows run downwards.
    glFrontFace(geometry->measures.inside_out ? GL_CCW : GL_CW);
    buffer_bind_fetch(&drawing->meshes->instances, FETCH_RECORDS);
    buffer_bind_fetch(&buffers->vertices, FETCH_INPUT);
    glVertexArrayElementBuffer(gpu->empty_vertex_array, buffers->indices.name);
    glDrawElementsInstanced(GL_TRIANGLES, copies * buffers->index_count, GL_UNSIGNED_INT, NULL,
                            (run->count + copies - 1) / copies);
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
                  drawing->bounds);
    set_hide_meshes(meshes->set, &drawing->sample);
    for (const InstanceRun *run = drawing->opaque; run < drawing->translucent; run++) {
        gpu_use(drawing->gpu, program_for(drawing, &run->material));
        draw_run(drawing, run);
    }
    targets_end();
}

// Returns whether it found any surface.
static bool draw_translucent(const Drawing *drawing, int pass) {
    Gpu *gpu = drawing->gpu;
    Targets *targets = drawing->targets;
    Meshes *meshes = drawing->meshes;
    BlockRange bounds = drawing->bounds;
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
        draw_run(drawing, run);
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
                   .slots = drawing->slots,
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

// Gives slots to the tiles that take `count` samples.
static void choose_tiles(Drawing *drawing, const SampleMap *map, int count) {
    Surfaces *surfaces = &drawing->meshes->surfaces;
    drawing->slots.top = surfaces->slot_count;
    drawing->bounds = NO_BLOCKS;
    for (int i = 0; i < map->columns * map->rows; i++)
        if (map->counts[i] == count) {
            BlockRange blocks = tile_blocks(i % map->columns, i / map->columns);
            surfaces_add_slots(surfaces, blocks);
            drawing->bounds = blocks_round_both(drawing->bounds, blocks);
        }
    drawing->slots.bottom = surfaces->slot_count;
    drawing->bounds = blocks_in_both(drawing->bounds, surfaces->bounds);
}

static void draw_with_gl(const Drawing *given, const Instances *instances, const SampleMap *map,
                         Canvas *canvas) {
    Meshes *meshes = given->meshes;
    Drawing drawings[SAMPLE_COUNTS];
    for (int i = 0; i < SAMPLE_COUNTS; i++) {
        drawings[i] = *given;
        choose_tiles(&drawings[i], map, 1 << i);
    }
    surfaces_upload_slots(given->gpu, &meshes->surfaces);
    buffer_upload(given->gpu, &meshes->instances, instances->items->data,
                  instances->items->len * sizeof(Instance));
    for (int i = 0; i < SAMPLE_COUNTS; i++) {
        Drawing *drawing = &drawings[i];
        int count = drawing->slots.top < drawing->slots.bottom ? 1 << i : 0;
        for (int index = 0; index < count && !drawing->gpu->error; index++) {
            drawing->sample = samplings_find(&meshes->set->samplings, count)->samples[index];
            draw_sample(drawing);
        }
    }
    surfaces_compose(given->gpu, &meshes->surfaces, canvas);
}

// Finds how many samples each tile needs, and marks the blocks that instances may touch.
static SampleMap survey(const Drawing *drawing, const Instances *instances) {
    const Canvas *canvas = drawing->stage->canvas;
    Meshes *meshes = drawing->meshes;
    surfaces_begin(&meshes->surfaces, canvas,
                   LAYER_LIGHT_TEXELS + (drawing->keeps_depths ? SURFACE_TEXELS : 1));
    SampleMap map = sample_map_new(canvas);
    for (guint i = 0; i < instances->items->len; i++) {
        const Instance *instance = &g_array_index(instances->items, Instance, i);
        BlockRange blocks = instance_blocks(instance, canvas);
        surfaces_mark(&meshes->surfaces, blocks);
        int samples = samples_for(drawing->stage, instance->smear);
        sample_map_require(&map, blocks, MAX(samples, meshes->set->samples));
    }
    return map;
}

void meshes_draw(Meshes *meshes, Canvas *canvas, Instances *instances, LaterSprites later) {
    meshes->surfaces.layer_count = 0;
    if (instances->items->len == 0)
        return;
    instances_sort(instances);
    Set *set = meshes->set;
    const InstanceRun *runs = &g_array_index(instances->runs, InstanceRun, 0);
    Drawing drawing = {set->gpu,
                       set->stage,
                       set->targets,
                       meshes,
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
    SampleMap map = survey(&drawing, instances);
    if (set->scanner)
        scanner_draw_meshes(set->scanner,
                            &(MeshScan){set->gpu, instances, &set->samplings, &map, drawing.peels,
                                        canvas, later.any ? &meshes->surfaces : NULL});
    else
        draw_with_gl(&drawing, instances, &map, canvas);
    sample_map_clear(&map);
}
