#include "render/light/sunless_set.h"

#include "effect/set/set_queries.h"
#include "scene/view.h"

enum { RAYS_ACROSS = 12, PLACES_ON_RAY = 6 };

// From the camera to the first surface, or as far as `reach`. `at` runs from -1 to 1 each way.
static void find_line_of_sight(const SetPose *pose, const View *view, vec2s at, float reach,
                               vec3s ends[2]) {
    const int *size = pose->geometry->scene->size;
    vec3s across = {
        {at.x * view->half_height * (float)size[0] / (float)size[1], at.y * view->half_height, 0}};
    mat4s to_world = glms_mat4_inv_fast(view->world_to_eye);
    const float depths[] = {view->near, reach};
    for (int end = 0; end < 2; end++) {
        vec3s eye = glms_vec3_scale(across, view->orthographic ? 1 : depths[end]);
        ends[end] = glms_mat4_mulv3(to_world, (vec3s){{eye.x, eye.y, -depths[end]}}, 1);
    }
    SetHit hit;
    if (set_cast(pose, NULL, ends[0], ends[1], &hit))
        ends[1] = hit.position;
}

const Holdout *holdout_closing_out_sun(const SetGeometry *geometry, double time) {
    const Scene *scene = geometry->scene;
    g_autoptr(SetPose) pose = set_pose_new(geometry, time, time);
    g_autofree bool *shading = scene_shading_holdouts(scene);
    View view = view_at(scene, time);
    Box all =
        box_with(set_pose_bounds(pose), glms_vec3(glms_mat4_inv_fast(view.world_to_eye).col[3]));
    float reach = 2 * glms_vec3_distance(all.least, all.greatest);
    SetHit hit;
    for (int ray = 0; ray < RAYS_ACROSS * RAYS_ACROSS; ray++) {
        int row = ray / RAYS_ACROSS;
        vec2s at = {{(float)(2 * (ray % RAYS_ACROSS) + 1) / RAYS_ACROSS - 1,
                     (float)(2 * row + 1) / RAYS_ACROSS - 1}};
        vec3s ends[2];
        find_line_of_sight(pose, &view, at, reach, ends);
        for (int i = 0; i < PLACES_ON_RAY; i++) {
            vec3s place = glms_vec3_lerp(ends[0], ends[1], ((float)i + 0.5F) / PLACES_ON_RAY);
            if (!set_cast(pose, shading, glms_vec3_muladds(scene->light.direction, reach, place),
                          place, &hit))
                return NULL;
        }
    }
    return geometry->parts[hit.id.part].holdout;
}
