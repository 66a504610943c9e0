#include "job/guides/ground.h"

// Squares from the grid's middle to where it has faded away.
enum { REACH = 24 };

static const vec3s GREY = {{0.8F, 0.8F, 0.8F}};
static const vec3s AXIS_COLORS[] = {{{1, 0.35F, 0.35F}}, {{0.7F, 0.9F, 0.3F}}, {{0.4F, 0.55F, 1}}};

typedef struct {
    int axes[2];
    const char *name;
} Plane;

// 1, 2 or 5 times a power of ten.
static float round_length(float length) {
    float power = powf(10, floorf(log10f(length)));
    return power * (length >= 5 * power ? 5.F : length >= 2 * power ? 2.F : 1.F);
}

// Where lines crowd together near the horizon, they would hide the picture.
static float roominess(const Overlay *overlay, vec3s from, vec3s to, vec3s aside) {
    vec3s eyes[] = {overlay_to_eye(overlay, from), overlay_to_eye(overlay, to),
                    overlay_to_eye(overlay, glms_vec3_add(from, aside))};
    vec2s pixels[3];
    for (int i = 0; i < 3; i++) {
        if (-eyes[i].z <= overlay->view.near)
            return 1;
        pixels[i] = view_to_pixel(&overlay->view, eyes[i]);
    }
    float gap = fabsf(glms_vec2_cross(glms_vec2_normalize(glms_vec2_sub(pixels[1], pixels[0])),
                                      glms_vec2_sub(pixels[2], pixels[0])));
    return glm_clamp_zo(gap / (8 * (float)overlay->scale));
}

// The ground or, if that is edge-on, the upright plane that faces the camera most.
static Plane plane_to_draw(const View *view, mat4s camera) {
    float slope = view->orthographic ? camera.m21 : camera.m31 / view->focus_distance;
    if (fabsf(slope) > 0.005F)
        return (Plane){{0, 2}, "grid"};
    return fabsf(camera.m20) > fabsf(camera.m22) ? (Plane){{2, 1}, "YZ grid"}
                                                 : (Plane){{0, 1}, "XY grid"};
}

void ground_draw(Overlay *overlay) {
    const View *view = &overlay->view;
    mat4s camera = glms_mat4_inv_fast(view->world_to_eye);
    vec3s middle = glms_mat4_mulv3(camera, (vec3s){{0, 0, -view->focus_distance}}, 1);
    float seen = 2 * view->half_height * (view->orthographic ? 1 : view->focus_distance);
    float spacing = round_length(fmaxf(seen / 5, view->orthographic ? 0 : fabsf(camera.m31) / 2));
    Plane plane = plane_to_draw(view, camera);
    vec3s steps[2] = {0};
    float centre[2];
    for (int axis = 0; axis < 2; axis++) {
        steps[axis].raw[plane.axes[axis]] = spacing;
        centre[axis] = roundf(middle.raw[plane.axes[axis]] / spacing);
    }
    overlay->to_world = glms_mat4_identity();
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 4 * REACH * REACH; i++) {
            int along = i % (2 * REACH) - REACH;
            int across = i / (2 * REACH) - REACH;
            float line = centre[!axis] + (float)across;
            vec3s from = glms_vec3_muladds(steps[axis], centre[axis] + (float)along,
                                           glms_vec3_scale(steps[!axis], line));
            vec3s to = glms_vec3_add(from, steps[axis]);
            overlay->color = line == 0 ? AXIS_COLORS[plane.axes[axis]] : GREY;
            overlay->opacity =
                glm_clamp_zo(2 - 2 * hypotf((float)along + 0.5F, (float)across) / REACH) *
                (line == 0 ? 0.75F : 0.3F * roominess(overlay, from, to, steps[!axis]));
            overlay_line(overlay, from, to);
        }
    }
    g_autofree char *note = g_strdup_printf("%s %g", plane.name, (double)spacing);
    overlay->color = GREY;
    overlay_note(overlay, note);
}
