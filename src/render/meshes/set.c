#include "render/meshes/set.h"

#include <string.h>

#include "render/meshes/holdout.h"

// An edge that moves is smooth in 16 steps.
static const float MOST_SMEAR = 24;
// Of the picture's height: how far the camera may carry an edge in one slice.
static const float TRAVEL_PER_SLICE = 0.02F;

void set_init(Set *set, Gpu *gpu, const Stage *stage, Targets *targets) {
    *set = (Set){gpu, stage, targets, geometries_new(),
                 .drawn_from = g_array_new(false, false, sizeof(mat4s))};
    surfaces_init(&set->surfaces);
}

void set_clear(Set *set) {
    g_hash_table_unref(set->geometries);
    g_array_unref(set->drawn_from);
    surfaces_clear(&set->surfaces);
}

static const MeshGeometry *geometry_of(Set *set, const Holdout *holdout) {
    // A cube's trick of three faces would not show a box from inside.
    return geometries_find(set->gpu, set->geometries,
                           &(MeshChoice){MESH_FILE, holdout->shape.mesh});
}

// The worst of the holdouts' edges, as the camera goes through a shutter and they through `span`.
static EdgeBlur edge_blur(Set *set, const Shutter *shutter, double span) {
    const Scene *scene = set->stage->scene;
    EdgeBlur worst = {0};
    View views[] = {shutter_view(shutter, 0), shutter_view(shutter, 0.5), shutter_view(shutter, 1)};
    for (int i = 0; i < scene->holdout_count; i++) {
        const Holdout *holdout = &scene->holdouts[i];
        SeenBox boxes[3];
        for (int at = 0; at < 3; at++) {
            double time = shutter_instant(shutter, 0.5 + (at - 1) * span / 2);
            boxes[at] = seen_box(&views[at], holdout_matrix(scene, holdout, time),
                                 geometry_of(set, holdout));
        }
        EdgeBlur early = seen_box_blur(scene, &boxes[1], &boxes[0]);
        EdgeBlur late = seen_box_blur(scene, &boxes[1], &boxes[2]);
        worst.travel = fmaxf(worst.travel, early.travel + late.travel);
        worst.defocus = fmaxf(worst.defocus, early.defocus);
    }
    return worst;
}

int set_slices(Set *set, const Shutter *shutter) {
    const Scene *scene = set->stage->scene;
    if (!set->stage->camera_blurs || scene->holdout_count == 0)
        return 1;
    float each = fmaxf(TRAVEL_PER_SLICE * (float)scene->size[1], 4);
    return (int)glm_clamp(ceilf(edge_blur(set, shutter, 0).travel / each), 1,
                          (float)MOST_SLICES / 2);
}

void set_begin(Set *set) {
    const Stage *stage = set->stage;
    set->is_drawn = stage->scene->holdout_count == 0;
    if (set->is_drawn)
        return;
    // A box says little of where a large mesh has edges, so any moving camera counts for some.
    EdgeBlur blur = edge_blur(set, &stage->shutter, 1);
    float smear = fminf(fmaxf(blur.travel, stage->camera_blurs ? 12 : 0), MOST_SMEAR);
    set->samples = samples_for(
        stage, fmaxf(smear, stage->defocus ? fmaxf(blur.defocus * blur.defocus, 24) : 0));
}

static mat4s to_world_at(const Set *set, const Holdout *holdout, const Sample *sample) {
    return holdout_matrix(set->stage->scene, holdout,
                          shutter_instant(&set->stage->shutter, sample->moment));
}

static mat4s to_clip_at(const Set *set, const Holdout *holdout, const Sample *sample) {
    return glms_mat4_mul(sample->to_clip, glms_mat4_mul(stage_view(set->stage)->world_to_eye,
                                                        to_world_at(set, holdout, sample)));
}

static void draw_holdouts(Set *set, const Sample *sample, float depth_scale) {
    Gpu *gpu = set->gpu;
    const Scene *scene = set->stage->scene;
    gpu_use(gpu, gpu_program(gpu, "meshes/holdout", ""));
    for (int i = 0; i < scene->holdout_count && !gpu->error; i++) {
        const Holdout *holdout = &scene->holdouts[i];
        const MeshGeometry *geometry = geometry_of(set, holdout);
        mat4s to_clip = glms_mat4_mul(glms_scale_make((vec3s){{1, 1, depth_scale}}),
                                      to_clip_at(set, holdout, sample));
        vec3s reach = glms_vec3_mul(glms_decompose_scalev(to_world_at(set, holdout, sample)),
                                    geometry->measures.extent);
        glUniformMatrix4fv(gpu_uniform(gpu, "to_clip"), 1, false, to_clip.raw[0]);
        glUniform1f(gpu_uniform(gpu, "room"), glms_vec3_max(reach));
        buffer_bind_fetch(&geometry->vertices, FETCH_INPUT);
        glVertexArrayElementBuffer(gpu->empty_vertex_array, geometry->indices.name);
        glDrawElements(GL_TRIANGLES, geometry->index_count, GL_UNSIGNED_INT, NULL);
    }
}

void set_hide_meshes(Set *set, const Sample *sample) {
    if (set->stage->scene->holdout_count == 0)
        return;
    float farther = depth_rule(set->stage).factor > 0 ? -1 : 1;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(farther / 4, 0);
    draw_holdouts(set, sample, 1 + farther * 2e-5F);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

// Returns whether anything that the drawing depends on differs from the last time.
static bool note_matrices(Set *set, const Sample *samples) {
    const Scene *scene = set->stage->scene;
    g_autoptr(GArray) last = set->drawn_from;
    set->drawn_from = g_array_new(false, false, sizeof(mat4s));
    for (int sample = 0; sample < set->samples; sample++) {
        g_array_append_val(set->drawn_from, samples[sample].to_clip);
        g_array_append_val(set->drawn_from, samples[sample].view.world_to_eye);
        for (int i = 0; i < scene->holdout_count; i++) {
            mat4s to_world = to_world_at(set, &scene->holdouts[i], &samples[sample]);
            g_array_append_val(set->drawn_from, to_world);
        }
    }
    // Which depths count as one surface depends on the camera's whole motion.
    for (size_t i = 0; i < G_N_ELEMENTS(set->stage->views); i++) {
        mat4s to_eye = view_zoomed(&set->stage->views[i], stage_view(set->stage));
        g_array_append_val(set->drawn_from, to_eye);
    }
    return last->len != set->drawn_from->len ||
           memcmp(last->data, set->drawn_from->data, last->len * sizeof(mat4s)) != 0;
}

static void mark_blocks(Set *set, const Sample *samples) {
    const Scene *scene = set->stage->scene;
    const Canvas *canvas = set->stage->canvas;
    surfaces_begin(&set->surfaces, canvas, SURFACE_TEXELS);
    for (int i = 0; i < scene->holdout_count; i++) {
        const Holdout *holdout = &scene->holdouts[i];
        vec2s pixels[2] = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}};
        for (const Sample *sample = samples; sample < samples + set->samples; sample++) {
            SeenBox box = seen_box(&sample->view, to_world_at(set, holdout, sample),
                                   geometry_of(set, holdout));
            seen_box_enclose(&box, pixels);
        }
        for (int end = 0; end < 2; end++)
            pixels[end] = glms_vec2_add(pixels[end], stage_picture_centre(set->stage));
        if (pixels[1].x > 0 && pixels[1].y > 0 && pixels[0].x < (float)canvas->width &&
            pixels[0].y < (float)canvas->height)
            surfaces_mark(&set->surfaces, canvas, blocks_between(canvas, pixels[0], pixels[1]));
    }
    surfaces_give_slots(set->gpu, &set->surfaces, canvas);
}

void set_draw(Set *set) {
    if (set->is_drawn)
        return;
    set->is_drawn = true;
    g_autofree Sample *samples = g_new0(Sample, (size_t)set->samples);
    for (int i = 0; i < set->samples; i++)
        samples[i] = sample_choose(set->stage, i, set->samples);
    if (!note_matrices(set, samples))
        return;
    mark_blocks(set, samples);
    Targets *targets = set->targets;
    for (int i = 0; i < set->samples && set->surfaces.slot_count > 0; i++) {
        int layer = i % SET_SAMPLES_AT_ONCE;
        bool is_last = i == set->samples - 1;
        targets_begin(
            set->gpu, targets, set->stage,
            (Attachments){&targets->set_depths, {NULL, is_last ? &targets->details : NULL}, layer},
            set->surfaces.bounds);
        draw_holdouts(set, &samples[i], 1);
        targets_end();
        if (is_last || layer == SET_SAMPLES_AT_ONCE - 1)
            targets_gather(set->gpu, targets, set->stage, &set->surfaces,
                           &(Sheet){SHEET_SET, &targets->set_depths, .first_sample = i - layer,
                                    .sample_count = layer + 1, .total_samples = set->samples});
    }
}
