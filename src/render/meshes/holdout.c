#include "render/meshes/holdout.h"

enum { EDGES = 12, PROBES_PER_EDGE = 32 };

MeshGeometry *holdout_geometry(Geometries *geometries, const RigPart *part) {
    // A cube's trick of three faces would not show a box from inside.
    return geometries_find(geometries, &(MeshChoice){MESH_FILE, part->mesh});
}

static mat4s box_between(mat4s to_world, const vec3s bounds[2]) {
    vec3s centre = glms_vec3_center(bounds[0], bounds[1]);
    return glms_scale(glms_translate(to_world, centre), glms_vec3_sub(bounds[1], centre));
}

mat4s holdout_rough_box(Geometries *geometries, const Scene *scene, const Holdout *holdout,
                        const RigPart *part, double time) {
    mat4s to_world = holdout_part_to_world(scene, holdout, part, time);
    if (!part->mesh->bends)
        return glms_scale(to_world, holdout_geometry(geometries, part)->measures.extent);
    vec3s bounds[2];
    bent_rough_bounds(holdout->rig, part, holdout_rig_time(scene, holdout, time), bounds);
    return box_between(to_world, bounds);
}

SeenBox seen_box(const View *view, mat4s box_to_world) {
    return (SeenBox){*view, glms_mat4_mul(view->world_to_eye, box_to_world)};
}

// `along` runs from -1 to 1.
static vec3s on_edge(const SeenBox *box, int edge, float along) {
    vec3s point;
    point.raw[edge % 3] = along;
    point.raw[(edge + 1) % 3] = edge / 3 & 1 ? 1 : -1;
    point.raw[(edge + 2) % 3] = edge / 3 & 2 ? 1 : -1;
    return glms_mat4_mulv3(box->to_eye, point, 1);
}

// Widens `pixels` (least and greatest, from the picture's centre) to hold the box and its defocus.
static void seen_box_enclose(const SeenBox *box, vec2s pixels[2]) {
    const View *view = &box->view;
    for (int i = 0; i < 2 * EDGES; i++) {
        vec3s end = on_edge(box, i / 2, i % 2 ? 1 : -1);
        vec3s other = on_edge(box, i / 2, i % 2 ? -1 : 1);
        float behind = end.z + view->near;
        if (behind > 0 && other.z + view->near > 0)
            continue;
        if (behind > 0)
            end = glms_vec3_lerp(end, other, behind / (end.z - other.z));
        vec2s pixel = view_to_pixel(view, end);
        float padding = view_defocus_at(view, -end.z) + 2;
        pixels[0] = glms_vec2_minv(pixels[0], glms_vec2_subs(pixel, padding));
        pixels[1] = glms_vec2_maxv(pixels[1], glms_vec2_adds(pixel, padding));
    }
}

void holdout_place(PlacedHoldout *placed, const Stage *stage, const Holdout *holdout,
                   const RigPart *part, const Sample *samples, int count) {
    placed->bent = part->mesh->bends ? bent_mesh_new(stage, holdout, part, count) : NULL;
    const vec3s *bounds = placed->bent ? placed->bent->bounds : NULL;
    vec3s extent = bounds ? glms_vec3_scale(glms_vec3_sub(bounds[1], bounds[0]), 0.5F)
                          : placed->geometry->measures.extent;
    vec2s pixels[2] = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}};
    for (int i = 0; i < count; i++) {
        mat4s to_world = holdout_part_to_world(stage->scene, holdout, part,
                                               shutter_instant(&stage->shutter, samples[i].moment));
        placed->to_eye[i] = glms_mat4_mul(stage_view(stage)->world_to_eye, to_world);
        placed->room = glms_vec3_max(glms_vec3_mul(glms_decompose_scalev(to_world), extent));
        SeenBox box = seen_box(&samples[i].view, bounds ? box_between(to_world, bounds)
                                                        : glms_scale(to_world, extent));
        seen_box_enclose(&box, pixels);
    }
    for (int end = 0; end < 2; end++)
        pixels[end] = glms_vec2_add(pixels[end], stage_picture_centre(stage));
    const Canvas *canvas = stage->canvas;
    bool seen = pixels[1].x > 0 && pixels[1].y > 0 && pixels[0].x < (float)canvas->width &&
                pixels[0].y < (float)canvas->height;
    placed->blocks = seen ? blocks_between(canvas, pixels[0], pixels[1]) : NO_BLOCKS;
}

EdgeBlur seen_box_blur(const Scene *scene, const SeenBox *first, const SeenBox *last) {
    EdgeBlur blur = {0};
    const View *view = &first->view;
    for (int edge = 0; edge < EDGES; edge++)
        for (int probe = 0; probe <= PROBES_PER_EDGE; probe++) {
            float along = 2 * (float)probe / PROBES_PER_EDGE - 1;
            vec3s eyes[] = {on_edge(first, edge, along), on_edge(last, edge, along)};
            if (!view_shows(view, scene, eyes[0]) && !view_shows(&last->view, scene, eyes[1]))
                continue;
            vec2s pixel = view_to_pixel(view, eyes[0]);
            vec2s heading =
                glms_vec2_sub(view_to_pixel(view, on_edge(first, edge, along + 1e-2F)), pixel);
            vec2s moved = glms_vec2_sub(view_to_pixel(&last->view, eyes[1]), pixel);
            blur.travel =
                fmaxf(blur.travel, fabsf(glms_vec2_cross(moved, glms_vec2_normalize(heading))));
            blur.defocus = fmaxf(blur.defocus, view_defocus_at(view, -eyes[0].z));
        }
    return blur;
}
