#include "render/meshes/sample.h"

enum { SMOOTH_EDGE_SAMPLES = 8 };

static const float MOMENT_STRIDE = 0.62F;

// An orthographic camera's depths are distances over this.
static const float DEPTH_RANGE = 0x1p40F;

DepthRule depth_rule(const Stage *stage) {
    const View *view = stage_view(stage);
    return view->orthographic ? (DepthRule){-DEPTH_RANGE, -view->near, 1}
                              : (DepthRule){1 / view->near, 0, 0};
}

float camera_swing(const Stage *stage) {
    return stage->block.camera_turn +
           fabsf(stage->views[0].half_height / stage->views[2].half_height - 1);
}

// A power of two, at most about a pixel and a half of smear apart.
int samples_for(const Stage *stage, float smear) {
    int samples = stage->scene->antialias ? SMOOTH_EDGE_SAMPLES : 1;
    while (samples < MOST_SAMPLES && 1.5F * (float)samples < smear)
        samples *= 2;
    return samples;
}

// The middle of stratum `index * stride`: any odd stride visits each once, in its own order.
static float stratum(int index, int count, float share_of_count) {
    int stride = (int)((float)count * share_of_count) | 1;
    return ((float)(index * stride % count) + 0.5F) / (float)count;
}

static mat4s projection(const Stage *stage, const View *view, vec2s jitter, vec2s on_lens) {
    vec2s half_canvas = {{(float)stage->canvas->width / 2, (float)stage->canvas->height / 2}};
    float scale = view->pixels_per_unit;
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
    float near = stage_view(stage)->near;
    if (view->orthographic) {
        matrix.raw[2][2] = -1 / DEPTH_RANGE;
        matrix.raw[3][2] = -near / DEPTH_RANGE;
        matrix.raw[3][3] = 1;
    } else {
        matrix.raw[3][2] = near;
        matrix.raw[2][3] = -1;
    }
    return matrix;
}

// The points of the lattice go by their moments, so that neighbours look alike. Its own last point,
// which is in the middle of the shutter, stays last to give the surfaces their slopes.
static int point_in_order(int index, int count) {
    if (index == count - 1)
        return index;
    bool is_later = stratum(index, count, 0) >= stratum(count - 1, count, MOMENT_STRIDE);
    int point = 0;
    while (stratum(point, count, MOMENT_STRIDE) != stratum(index + is_later, count, 0))
        point++;
    return point;
}

Sample sample_choose(const Stage *stage, int index, int count) {
    int point = point_in_order(index, count);
    float moment = stratum(point, count, MOMENT_STRIDE);
    View view = shutter_view(&stage->shutter, moment);
    vec2s jitter = {{stratum(point, count, 0) - 0.5F, stratum(point, count, 0.38F) - 0.5F}};
    jitter = stage->scene->antialias ? jitter : glms_vec2_zero();
    float angle = (float)point * 2.39996323F; // the golden angle
    float radius = count > 1 ? view.aperture / 2 * sqrtf(stratum(point, count, 0)) : 0;
    vec2s on_lens = {{radius * cosf(angle), radius * sinf(angle)}};
    mat4s to_eye =
        stage->camera_blurs
            ? glms_mat4_mul(view.world_to_eye, glms_mat4_inv_fast(stage_view(stage)->world_to_eye))
            : glms_mat4_identity();
    mat4s lens = projection(stage, &view, jitter, on_lens);
    return (Sample){index,
                    count,
                    moment,
                    view,
                    jitter,
                    glms_mat4_mul(lens, to_eye),
                    glms_mat4_inv_fast(to_eye).col[view.orthographic ? 2 : 3]};
}
