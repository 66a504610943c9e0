#include "effect/camera/view.h"

#include <string.h>

mat4s view_zoomed(const View *view, const View *other) {
    float zoom = other->half_height / view->half_height;
    return glms_mat4_mul(glms_scale_make((vec3s){{zoom, zoom, 1}}), view->world_to_eye);
}

float view_turn_between(const View *a, const View *b) {
    float turn = 0;
    for (int axis = 0; axis < 3; axis++)
        turn =
            fmaxf(turn, glms_vec4_distance(a->world_to_eye.col[axis], b->world_to_eye.col[axis]));
    return turn;
}

float view_travel_between(const View *a, const View *b) {
    return glms_vec4_distance(glms_mat4_inv_fast(a->world_to_eye).col[3],
                              glms_mat4_inv_fast(b->world_to_eye).col[3]);
}

bool view_shows(const View *view, const Scene *scene, vec3s eye) {
    vec2s pixel = view_to_pixel(view, eye);
    return -eye.z > view->near && fabsf(pixel.x) < 0.65F * (float)scene->size[0] &&
           fabsf(pixel.y) < 0.65F * (float)scene->size[1];
}

void camera_list_values(const Camera *camera, const Value *values[CAMERA_VALUES]) {
    const Value *all[CAMERA_VALUES] = {
        &camera->position,     &camera->look_at,  &camera->up,
        &camera->roll,         &camera->fov,      &camera->height,
        &camera->focal_length, &camera->aperture, &camera->focus_distance};
    memcpy(values, all, sizeof all);
}

bool view_is_animated(const Scene *scene) {
    const Camera *camera = &scene->camera;
    const Value *values[CAMERA_VALUES];
    camera_list_values(camera, values);
    for (int i = 0; i < CAMERA_VALUES; i++)
        if (values[i]->form == VALUE_KEYS)
            return true;
    for (int i = 0; i < camera->joint_count; i++) {
        const CameraJoint *joint = &camera->joints[i];
        if (joint->translation.count > 1 || joint->rotation.count > 1 || joint->scale.count > 1)
            return true;
    }
    return false;
}
