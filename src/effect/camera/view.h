// A view's projection, and how views differ. Shaders have the same in common/stage.glsl.
#pragma once

#include "scene/view.h"

// Whether the view can differ from one time to another.
bool view_is_animated(const Scene *scene);

enum { CAMERA_VALUES = 9 };
void camera_list_values(const Camera *camera, const Value *values[CAMERA_VALUES]);

static inline vec3s view_to_eye(const View *view, vec3s world) {
    return glms_mat4_mulv3(view->world_to_eye, world, 1);
}

static inline float view_pixels_per_unit_at(const View *view, float depth) {
    return view->pixels_per_unit / (view->orthographic ? 1 : fmaxf(depth, view->near));
}

// Pixels to the right and down from the picture's centre.
static inline vec2s view_to_pixel(const View *view, vec3s eye) {
    return glms_vec2_scale((vec2s){{eye.x, -eye.y}}, view_pixels_per_unit_at(view, -eye.z));
}

// The radius of the circle of confusion, in pixels.
static inline float view_defocus_at(const View *view, float depth) {
    return view->aperture / 2 * fabsf(depth / view->focus_distance - 1) *
           view_pixels_per_unit_at(view, depth);
}

// From the world to eye space, with the zoom since `other` as a scaling of that.
mat4s view_zoomed(const View *view, const View *other);

// About the radians, if they are few.
float view_turn_between(const View *a, const View *b);
float view_travel_between(const View *a, const View *b);

// Whether a point is ahead of the camera, and in the picture or close enough to glow into it.
bool view_shows(const View *view, const Scene *scene, vec3s eye);
