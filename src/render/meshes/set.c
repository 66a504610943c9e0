#include "render/meshes/set.h"

#include <string.h>

// An edge that moves is smooth in 16 steps.
static const float MOST_SMEAR = 24;
// Of the picture's height: how far the camera may carry an edge in one slice.
static const float TRAVEL_PER_SLICE = 0.02F;

static bool has_maps(const Set *set) {
    return set->samplings.maps[MAP_OF_FOOTAGE] || set->samplings.maps[MAP_OF_DISTORTION];
}

static bool is_empty(const Set *set) {
    return set->stage->scene->holdout_count == 0 && !has_maps(set);
}

static void supply(void *owner, const Demand *demand) {
    Set *set = owner;
    scanner_draw_set(set->scanner, set->gpu, samplings_find(&set->samplings, set->samples),
                     &set->surfaces, demand);
}

void set_init(Set *set, Gpu *gpu, const Stage *stage, Targets *targets, Scanner *scanner) {
    *set = (Set){gpu,
                 stage,
                 targets,
                 scanner,
                 {stage, .geometries = geometries_new()},
                 .drawn_from = g_array_new(false, false, sizeof(mat4s))};
    surfaces_init(&set->surfaces);
    set->surfaces.supply = scanner ? supply : NULL;
    set->surfaces.owner = set;
}

void set_clear(Set *set) {
    samplings_forget(&set->samplings);
    g_hash_table_unref(set->samplings.geometries);
    g_array_unref(set->drawn_from);
    surfaces_clear(&set->surfaces);
}

// The worst of the holdouts' edges, as the camera goes through a shutter and they through `span`.
static EdgeBlur edge_blur(Set *set, const Shutter *shutter, double span) {
    const Scene *scene = set->stage->scene;
    EdgeBlur worst = {0};
    View views[] = {shutter_view(shutter, 0), shutter_view(shutter, 0.5), shutter_view(shutter, 1)};
    for (int i = 0; i < scene->holdout_count; i++) {
        const Holdout *holdout = &scene->holdouts[i];
        for (const RigPart *part = holdout->parts; part < holdout->parts + holdout->part_count;
             part++) {
            SeenBox boxes[3];
            double times[3];
            for (int at = 0; at < 3; at++) {
                times[at] = shutter_instant(shutter, 0.5 + (at - 1) * span / 2);
                boxes[at] = seen_box(&views[at], holdout_rough_box(set->samplings.geometries, scene,
                                                                   holdout, part, times[at]));
            }
            EdgeBlur early = seen_box_blur(scene, &boxes[1], &boxes[0]);
            EdgeBlur late = seen_box_blur(scene, &boxes[1], &boxes[2]);
            worst.travel = fmaxf(worst.travel, early.travel + late.travel);
            worst.defocus = fmaxf(worst.defocus, early.defocus);
            // A limb may swing fast within a box that stays as it is.
            if (part->mesh->bends && holdout_rig_time(scene, holdout, times[0]) !=
                                         holdout_rig_time(scene, holdout, times[2]))
                worst.travel = fmaxf(worst.travel, MOST_SMEAR);
        }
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

void set_use_map(Set *set, MapRole role, DepthMap *map) {
    set->samplings.maps[role] = map;
    set->is_drawn = false;
    g_array_set_size(set->drawn_from, 0);
}

void set_begin(Set *set) {
    const Stage *stage = set->stage;
    samplings_forget(&set->samplings);
    set->is_drawn = false;
    set->samples = stage->scene->depth_pass.file ? samples_for(stage, 0) : 1;
    if (stage->scene->holdout_count == 0)
        return;
    // A box says little of where a large mesh has edges, so any moving camera counts for some.
    EdgeBlur blur = edge_blur(set, &stage->shutter, 1);
    float smear = fminf(fmaxf(blur.travel, stage->camera_blurs ? 12 : 0), MOST_SMEAR);
    set->samples = samples_for(
        stage, fmaxf(smear, stage->defocus ? fmaxf(blur.defocus * blur.defocus, 24) : 0));
}

static void draw_holdouts(Set *set, const Sample *sample, float depth_scale) {
    Gpu *gpu = set->gpu;
    const Sampling *sampling = samplings_find(&set->samplings, sample->count);
    for (int i = 0; i < MAP_COUNT; i++)
        if (sampling->maps[i])
            depth_map_draw(gpu, sampling->maps[i], set->stage, sample);
    if (sampling->holdout_count > 0)
        gpu_use(gpu, gpu_program(gpu, "meshes/holdout", ""));
    mat4s eye_to_clip =
        glms_mat4_mul(glms_scale_make((vec3s){{1, 1, depth_scale}}), sample->to_clip);
    for (int i = 0; i < sampling->holdout_count; i++) {
        const PlacedHoldout *holdout = &sampling->holdouts[i];
        const MeshBuffers *buffers = mesh_geometry_buffers(gpu, holdout->geometry);
        BentMesh *bent = holdout->bent;
        const Buffer *vertices = bent ? bent_mesh_buffer(gpu, bent) : &buffers->vertices;
        if (gpu->error)
            return;
        mat4s to_clip = glms_mat4_mul(eye_to_clip, holdout->to_eye[sample->index]);
        glUniformMatrix4fv(gpu_uniform(gpu, "to_clip"), 1, false, to_clip.raw[0]);
        glUniform1f(gpu_uniform(gpu, "room"), holdout->room);
        glUniform2i(gpu_uniform(gpu, "texels"), bent ? bent_mesh_first(bent, sample->moment) : 0,
                    bent ? 1 : 2);
        buffer_bind_fetch(vertices, FETCH_INPUT);
        glVertexArrayElementBuffer(gpu->empty_vertex_array, buffers->indices.name);
        glDrawElements(GL_TRIANGLES, buffers->index_count, GL_UNSIGNED_INT, NULL);
    }
}

void set_hide_meshes(Set *set, const Sample *sample) {
    if (is_empty(set))
        return;
    float farther = depth_rule(set->stage).factor > 0 ? -1 : 1;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(farther / 4, 0);
    draw_holdouts(set, sample, 1 + farther * HOLDOUT_HAIR);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

// Returns whether anything that the drawing depends on differs from the last time.
static bool note_matrices(Set *set, const Sampling *sampling) {
    g_autoptr(GArray) last = set->drawn_from;
    set->drawn_from = g_array_new(false, false, sizeof(mat4s));
    for (int i = 0; i < sampling->count; i++) {
        g_array_append_vals(set->drawn_from, &sampling->samples[i].to_clip, 1);
        g_array_append_vals(set->drawn_from, &sampling->samples[i].view.world_to_eye, 1);
    }
    for (int i = 0; i < sampling->holdout_count; i++) {
        const PlacedHoldout *holdout = &sampling->holdouts[i];
        g_array_append_vals(set->drawn_from, holdout->to_eye, (guint)sampling->count);
        G_STATIC_ASSERT(sizeof holdout->bent->times % sizeof(mat4s) == 0);
        if (holdout->bent)
            g_array_append_vals(set->drawn_from, holdout->bent->times,
                                sizeof holdout->bent->times / (sizeof(mat4s)));
    }
    // Which depths count as one surface depends on the camera's whole motion.
    for (size_t i = 0; i < G_N_ELEMENTS(set->stage->views); i++) {
        mat4s to_eye = view_zoomed(&set->stage->views[i], stage_view(set->stage));
        g_array_append_val(set->drawn_from, to_eye);
    }
    return last->len != set->drawn_from->len ||
           memcmp(last->data, set->drawn_from->data, last->len * sizeof(mat4s)) != 0;
}

static void draw_with_gl(Set *set, const Sample *samples) {
    surfaces_add_slots(&set->surfaces, set->surfaces.bounds);
    surfaces_upload_slots(set->gpu, &set->surfaces);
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
                           &(Sheet){SHEET_SET, &targets->set_depths,
                                    .slots = {0, set->surfaces.slot_count},
                                    .first_sample = i - layer, .sample_count = layer + 1,
                                    .total_samples = set->samples});
    }
}

static void begin_scanning(Set *set) {
    Surfaces *surfaces = &set->surfaces;
    scanner_begin_set(set->scanner, set->stage->canvas);
    surfaces->layer_count = surfaces->bounds.left <= surfaces->bounds.right;
    // Where a block has no slot, shaders read the first and ignore it. It must hold numbers.
    size_t slot_bytes = (size_t)BLOCK_SIDE * SURFACE_TEXELS * TEXEL_BYTES;
    buffer_reserve(set->gpu, &surfaces->layers[0], slot_bytes);
    buffer_zero(set->gpu, &surfaces->layers[0], 0, slot_bytes);
    surfaces_upload_slots(set->gpu, surfaces);
}

void set_draw(Set *set) {
    if (set->is_drawn)
        return;
    set->is_drawn = true;
    if (is_empty(set)) {
        set->surfaces.layer_count = 0;
        return;
    }
    const Sampling *sampling = samplings_find(&set->samplings, set->samples);
    if (!note_matrices(set, sampling))
        return;
    surfaces_begin(&set->surfaces, set->stage->canvas, SURFACE_TEXELS);
    for (int i = 0; i < sampling->holdout_count; i++)
        surfaces_mark(&set->surfaces, sampling->holdouts[i].blocks);
    const Canvas *canvas = set->stage->canvas;
    if (has_maps(set))
        surfaces_mark(&set->surfaces, (BlockRange){0, 0, canvas->columns - 1, canvas->rows - 1});
    if (set->scanner)
        begin_scanning(set);
    else
        draw_with_gl(set, sampling->samples);
}
