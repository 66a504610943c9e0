#include "render/meshes/sample.h"

// The middle of stratum `index * stride`: any odd stride visits each once, in its own order.
static float stratum(int index, int count, float share_of_count) {
    int stride = (int)((float)count * share_of_count) | 1;
    return ((float)(index * stride % count) + 0.5F) / (float)count;
}

// Depth runs from 1 at the near plane towards 0, where floats are finest.
static mat4s projection(const Stage *stage, const View *view, vec2s jitter, vec2s on_lens) {
    vec2s half_canvas = {{(float)stage->canvas->width / 2, (float)stage->canvas->height / 2}};
    float scale = stage_pixels_per_unit(stage, view);
    vec2s gain = glms_vec2_div((vec2s){{scale, -scale}}, half_canvas);
    vec2s centre = glms_vec2_subs(
        glms_vec2_div(glms_vec2_add(stage_picture_centre(stage), jitter), half_canvas), 1);
    mat4s matrix = GLMS_MAT4_ZERO_INIT;
    // Seen from elsewhere on the lens, only the plane of focus stays where it was.
    for (int axis = 0; axis < 2; axis++) {
        matrix.raw[axis][axis] = gain.raw[axis];
        matrix.raw[2][axis] = gain.raw[axis] * on_lens.raw[axis] / view->focus_distance;
        matrix.raw[3][axis] = gain.raw[axis] * on_lens.raw[axis];
        matrix.raw[view->orthographic ? 3 : 2][axis] +=
            (view->orthographic ? 1.0F : -1.0F) * centre.raw[axis];
    }
    if (view->orthographic) {
        float range = 2 * fabsf(view->near) + 100 * view->half_height;
        matrix.raw[2][2] = 1 / range;
        matrix.raw[3][2] = 1 + view->near / range;
        matrix.raw[3][3] = 1;
    } else {
        matrix.raw[3][2] = view->near;
        matrix.raw[2][3] = -1;
    }
    return matrix;
}

Sample sample_choose(const Stage *stage, int index, int count) {
    float time = (stratum(index, count, 0.62F) - 0.5F) * (float)stage->shutter;
    View view = view_at(stage->scene, stage->time + time);
    vec2s jitter = {{stratum(index, count, 0) - 0.5F, stratum(index, count, 0.38F) - 0.5F}};
    float angle = (float)index * 2.39996323F; // the golden angle
    float radius = count > 1 ? view.aperture / 2 * sqrtf(stratum(index, count, 0)) : 0;
    vec2s on_lens = {{radius * cosf(angle), radius * sinf(angle)}};
    mat4s to_world = glms_mat4_inv(view.world_to_eye);
    mat4s lens =
        projection(stage, &view, stage->scene->antialias ? jitter : glms_vec2_zero(), on_lens);
    Sample sample = {.to_eye = view.world_to_eye,
                     .to_clip = glms_mat4_mul(lens, view.world_to_eye),
                     .viewer = to_world.col[view.orthographic ? 2 : 3],
                     .nearness_from_depth = {{1 / view.near, 0}},
                     .time = time};
    if (view.orthographic)
        sample.nearness_from_depth = (vec2s){{1 / lens.m22, -lens.m32 / lens.m22}};
    return sample;
}
