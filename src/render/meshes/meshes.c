#include "render/meshes/meshes.h"

#include <string.h>

#include "render/meshes/occlusion.h"
#include "render/meshes/sample.h"

enum { SMOOTH_EDGE_SAMPLES = 8, MOST_SAMPLES = 64 };
// Enough instances to be worth a look at the depth buffer.
enum { CROWD = 1 << 15 };

// What the frame's meshes need.
typedef struct {
    int blocks, samples;
    bool translucent, wipes, light, draws_surfaces;
    vec3s surface_from_depth;
} Gathering;

void meshes_init(Meshes *meshes, bool culls) {
    *meshes =
        (Meshes){.instances.format = GL_RGBA32F, .visible.format = GL_RGBA32F, .culls = culls};
}

void meshes_clear(Meshes *meshes) {
    glDeleteFramebuffers(1, &meshes->framebuffer);
    for (int i = 0; i < TARGET_COUNT; i++)
        texture_clear(&meshes->targets[i]);
    texture_clear(&meshes->depth);
    texture_clear(&meshes->packed_light);
    buffer_clear(&meshes->instances);
    buffer_clear(&meshes->visible);
}

// With `wipes` the first `count` targets start empty, and meshes/gather_samples.comp leaves them
// so.
static void attach_targets(Gpu *gpu, Meshes *meshes, const Stage *stage, int count, bool wipes) {
    const Canvas *canvas = stage->canvas;
    // Bounds come from three instants. What jerks outside them is not wiped, and must not live on.
    bool bounds_hold =
        !stage->camera_blurs && (stage->shutter == 0 || stage->scene->holdout_count == 0);
    if (!meshes->framebuffer)
        glCreateFramebuffers(1, &meshes->framebuffer);
    texture_reserve(gpu, &meshes->depth, GL_DEPTH_COMPONENT32F, canvas->width, canvas->height);
    glNamedFramebufferTexture(meshes->framebuffer, GL_DEPTH_ATTACHMENT, meshes->depth.name, 0);
    GLenum attachments[TARGET_COUNT];
    for (int i = 0; i < TARGET_COUNT; i++) {
        Texture *target = wipes ? &meshes->targets[i] : &meshes->packed_light;
        bool is_new = i < count && texture_reserve(gpu, target, wipes ? GL_RGBA32F : GL_RG32UI,
                                                   canvas->width, canvas->height);
        if (i < count && wipes) {
            if (is_new || !meshes->is_clean[i])
                glClearTexImage(target->name, 0, GL_RGBA, GL_FLOAT, NULL);
            meshes->is_clean[i] = bounds_hold;
        }
        attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        glNamedFramebufferTexture(meshes->framebuffer, attachments[i], i < count ? target->name : 0,
                                  0);
    }
    glNamedFramebufferDrawBuffers(meshes->framebuffer, count, attachments);
}

// Flags the blocks that instances may touch, and returns how many samples they need.
static int survey(Canvas *canvas, const Stage *stage, const GArray *instances) {
    float smear = 0;
    for (guint i = 0; i < instances->len; i++) {
        const Instance *instance = &g_array_index(instances, Instance, i);
        smear = fmaxf(smear, instance->smear);
        BlockRange blocks = instance_blocks(instance, canvas);
        for (int row = blocks.top; row <= blocks.bottom; row++)
            memset(&canvas->flags[row * canvas->columns + blocks.left], BLOCK_LIT | BLOCK_SOLID,
                   (size_t)blocks.right - (size_t)blocks.left + 1);
    }
    // A power of two, at most about a pixel and a half of smear apart.
    int samples = stage->scene->antialias ? SMOOTH_EDGE_SAMPLES : 1;
    while (samples < MOST_SAMPLES && 1.5F * (float)samples < smear)
        samples *= 2;
    return samples;
}

static void set_blending(const Material *material) {
    bool opaque = material->blend == BLEND_OPAQUE;
    if (opaque)
        glDisable(GL_BLEND);
    else
        glEnable(GL_BLEND);
    glBlendFunc(material->show == SHOW_HOLE ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // Both surfaces gather coverage, but only the glass takes a translucent one's place.
    glBlendFuncSeparatei(TARGET_SURFACE, GL_ZERO, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBlendFuncSeparatei(TARGET_GLASS_SURFACE, GL_ONE, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(opaque);
    if (material->two_sided)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
}

static Program *program_for(Gpu *gpu, const Stage *stage, const Material *material,
                            const Gathering *gathering) {
    bool cube = material->geometry->type == MESH_CUBE;
    g_autoptr(GString) defines = g_string_new(stage->defines);
    define_int(defines, "CUBE", cube);
    define_int(defines, "OPAQUE", material->blend == BLEND_OPAQUE);
    define_int(defines, "LIT", material->lit);
    define_int(defines, "SMOOTH", (material->lit && !cube) || material->show == SHOW_DEPTH);
    define_int(defines, "TWO_SIDED", material->two_sided);
    define_int(defines, "SURFACES", gathering->draws_surfaces);
    define_int(defines, "PACKED", !gathering->wipes);
    return gpu_program(gpu, "meshes/meshes", defines->str);
}

static void draw_run(Gpu *gpu, const Stage *stage, const InstanceRun *run, const Sample *sample,
                     const Gathering *gathering) {
    const MeshGeometry *geometry = run->material.geometry;
    gpu_use(gpu, program_for(gpu, stage, &run->material, gathering));
    if (gpu->error)
        return;
    int copies = MIN(geometry->copies, run->count);
    glUniform4i(gpu_uniform(gpu, "run"), run->first, run->count, copies, geometry->vertex_count);
    glUniformMatrix4fv(gpu_uniform(gpu, "sample_to_eye"), 1, false, sample->to_eye.raw[0]);
    glUniformMatrix4fv(gpu_uniform(gpu, "sample_to_clip"), 1, false, sample->to_clip.raw[0]);
    glUniform4fv(gpu_uniform(gpu, "sample_viewer"), 1, sample->viewer.raw);
    glUniform1f(gpu_uniform(gpu, "sample_time"), sample->time);
    glUniform1i(gpu_uniform(gpu, "show"), run->material.show);
    if (gathering->draws_surfaces)
        glUniform1f(gpu_uniform(gpu, "order"), (float)run->material.order);
    set_blending(&run->material);
    buffer_bind_fetch(&geometry->vertices, FETCH_INPUT);
    glVertexArrayElementBuffer(gpu->empty_vertex_array, geometry->indices.name);
    glDrawElementsInstanced(GL_TRIANGLES, copies * geometry->index_count, GL_UNSIGNED_INT, NULL,
                            (run->count + copies - 1) / copies);
}

// Opaque runs go from the front, so each part of a crowd hides some of the next.
static void draw_crowd(Gpu *gpu, Meshes *meshes, const Stage *stage, const InstanceRun *run,
                       const Instance *instances, const Sample *sample,
                       const Gathering *gathering) {
    for (int done = 0; done < run->count && !gpu->error; done += CROWD) {
        g_autoptr(GArray) visible =
            occlusion_keep_visible(stage->canvas, &meshes->depth, sample->nearness_from_depth,
                                   instances + done, MIN(CROWD, run->count - done));
        if (visible->len == 0)
            continue;
        buffer_upload(gpu, &meshes->visible, visible->data, visible->len * sizeof(Instance));
        buffer_bind_fetch(&meshes->visible, FETCH_RECORDS);
        draw_run(gpu, stage, &(InstanceRun){run->material, 0, (int)visible->len}, sample,
                 gathering);
    }
}

static void draw_sample(Gpu *gpu, Meshes *meshes, const Stage *stage, const Instances *solids,
                        const Sample *sample, const Gathering *gathering) {
    glBindFramebuffer(GL_FRAMEBUFFER, meshes->framebuffer);
    glViewport(0, 0, stage->canvas->width, stage->canvas->height);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW); // the canvas's rows run downwards
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);

    // Nearness is measured from the camera at the frame's own time.
    bool culls = meshes->culls && !stage->camera_blurs;
    for (guint i = 0; i < solids->runs->len; i++) {
        const InstanceRun *run = &g_array_index(solids->runs, InstanceRun, i);
        if (i == 0 || run->material.order != run[-1].material.order) {
            glDepthMask(true);
            glClearNamedFramebufferfv(meshes->framebuffer, GL_DEPTH, 0, &(GLfloat){0});
        }
        buffer_bind_fetch(&meshes->instances, FETCH_RECORDS);
        if (culls && run->material.blend == BLEND_OPAQUE && run->count > 2 * CROWD)
            draw_crowd(gpu, meshes, stage, run,
                       &g_array_index(solids->instances, Instance, run->first), sample, gathering);
        else
            draw_run(gpu, stage, run, sample, gathering);
    }

    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

static Gathering plan_gathering(const GArray *runs) {
    Gathering gathering = {0};
    int order = g_array_index(runs, InstanceRun, 0).material.order;
    for (guint i = 0; i < runs->len; i++) {
        const Material *material = &g_array_index(runs, InstanceRun, i).material;
        gathering.translucent |= material->blend != BLEND_OPAQUE;
        gathering.wipes |= gathering.translucent || material->order != order;
        gathering.light |= gathering.wipes || material->show != SHOW_HOLE;
    }
    gathering.surface_from_depth.z = (float)order;
    return gathering;
}

// Where the mean of one pair of targets goes.
typedef struct {
    const Texture *targets;
    Buffer *light, *surfaces, *light_copy; // the last two may be NULL
} Mean;

static void gather(Gpu *gpu, const Canvas *canvas, const Gathering *gathering, Mean mean,
                   int index) {
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "WIPES", gathering->wipes);
    define_int(defines, "HAS_LIGHT", gathering->light);
    define_int(defines, "FIRST", index == 0);
    define_int(defines, "SURFACES", mean.surfaces != NULL);
    define_int(defines, "COPIES_LIGHT", mean.light_copy && index == gathering->samples - 1);
    canvas_use_program(gpu, canvas, "meshes/gather_samples", defines);
    Buffer *outputs[] = {[STORE_OUTPUT] = mean.light,
                         [STORE_EXTRA] = mean.surfaces,
                         [STORE_THIRD] = mean.light_copy};
    for (int binding = 0; binding < (int)G_N_ELEMENTS(outputs); binding++)
        if (outputs[binding]) {
            buffer_reserve(gpu, outputs[binding], canvas_bytes(canvas));
            buffer_bind_store(gpu, outputs[binding], binding);
        }
    buffer_bind_fetch(mean.light, FETCH_SOLID);
    if (mean.surfaces)
        buffer_bind_fetch(mean.surfaces, FETCH_SURFACE);
    for (GLuint unit = 0; unit < 2; unit++)
        glBindImageTexture(unit, mean.targets[unit].name, 0, false, 0, GL_READ_WRITE, GL_RGBA32F);

    glUniform1i(gpu_uniform(gpu, "block_count"), gathering->blocks);
    glUniform3fv(gpu_uniform(gpu, "surface_from_depth"), 1, gathering->surface_from_depth.raw);
    glUniform1f(gpu_uniform(gpu, "weight"), 1 / (float)(index + 1));
    gpu_dispatch(gpu, gathering->blocks * BLOCK_SIDE);
}

void meshes_draw(Gpu *gpu, Meshes *meshes, Canvas *canvas, const Stage *stage, Instances *solids,
                 LaterSprites later) {
    if (solids->instances->len == 0)
        return;
    instances_sort(solids);
    buffer_upload(gpu, &meshes->instances, solids->instances->data,
                  solids->instances->len * sizeof(Instance));
    Gathering gathering = plan_gathering(solids->runs);
    gathering.samples = survey(canvas, stage, solids->instances);
    gathering.blocks = canvas_bind_corners(gpu, canvas, (Band){0, canvas->rows}, BLOCK_SOLID);
    canvas->has_solids = true;
    canvas->has_glass = gathering.translucent && later.any;
    gathering.draws_surfaces = gathering.wipes && later.any;
    attach_targets(gpu, meshes, stage,
                   canvas->has_glass ? TARGET_COUNT : gathering.light + gathering.draws_surfaces,
                   gathering.wipes);

    Mean all = {meshes->targets, &canvas->light, later.any ? &canvas->solids.surfaces : NULL,
                later.cover ? &canvas->solids.colors : NULL};
    Mean glass = {meshes->targets + TARGET_GLASS_LIGHT, &canvas->glass.colors,
                  &canvas->glass.surfaces, NULL};
    for (int i = 0; i < gathering.samples && !gpu->error; i++) {
        Sample sample = sample_choose(stage, i, gathering.samples);
        draw_sample(gpu, meshes, stage, solids, &sample, &gathering);
        gathering.surface_from_depth.x = sample.nearness_from_depth.x;
        gathering.surface_from_depth.y = sample.nearness_from_depth.y;
        glBindTextureUnit(FETCH_EXTRA, meshes->depth.name);
        glBindTextureUnit(FETCH_INPUT, meshes->packed_light.name);
        gather(gpu, canvas, &gathering, all, i);
        if (canvas->has_glass)
            gather(gpu, canvas, &gathering, glass, i);
    }
}
