#include "scene/view.h"

#include "scene/track.h"

// Of the distance to what the camera looks at, so that a scene of any scale is drawn alike.
static const float NEAR_SHARE = 1e-5F;

typedef struct {
    vec3s eye, target;
    vec3s back, up; // of any length, even none
    float roll;
} Pose;

static Pose pose_at(const Camera *camera, double time) {
    Pose pose = {.eye = value_at(&camera->position, time),
                 .target = value_at(&camera->look_at, time),
                 .up = value_at(&camera->up, time),
                 .roll = glm_rad(value_number_at(&camera->roll, time))};
    pose.back = glms_vec3_sub(pose.eye, pose.target);
    if (camera->joint_count == 0)
        return pose;
    mat4s place = glms_mat4_identity();
    for (int i = 0; i < camera->joint_count; i++)
        place = glms_mat4_mul(place, joint_at(&camera->joints[i], time + camera->time_offset));
    pose.eye = glms_vec3(place.col[3]);
    pose.back = glms_vec3(place.col[2]);
    pose.up = glms_vec3(place.col[1]);
    return pose;
}

static vec3s unit_or(vec3s vector, float shortest, vec3s otherwise) {
    float length = glms_vec3_norm(vector);
    return length > shortest && isfinite(length) ? glms_vec3_divs(vector, length) : otherwise;
}

static mat4s world_to_eye(const Pose *pose) {
    const vec3s x = {{1, 0, 0}};
    const vec3s z = {{0, 0, 1}};
    vec3s back = unit_or(pose->back, 1e-15F, z);
    vec3s up = unit_or(pose->up, 1e-15F, (vec3s){{0, 1, 0}});
    // Looking along `up`, the picture keeps X to the right if it can.
    vec3s spare = fabsf(back.x) < 0.9F ? x : z;
    spare = glms_vec3_normalize(glms_vec3_muladds(back, -glms_vec3_dot(spare, back), spare));
    vec3s right = unit_or(glms_vec3_cross(up, back), 1e-5F, spare);
    right = glms_vec3_rotate(right, pose->roll, back);
    const vec3s axes[] = {right, glms_vec3_cross(back, right), back};
    mat4s matrix = glms_mat4_identity();
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            matrix.raw[column][row] = axes[row].raw[column];
        matrix.raw[3][row] = -glms_vec3_dot(axes[row], pose->eye);
    }
    return matrix;
}

// Easing may overshoot a field's range, hence the bounds.
static float half_height_at(const Scene *scene, double time) {
    const Camera *camera = &scene->camera;
    if (camera->projection == PROJECTION_ORTHOGRAPHIC)
        return fmaxf(value_number_at(&camera->height, time), 1e-6F) / 2;
    if (camera->focal_length.form == VALUE_ABSENT)
        return tanf(glm_rad(glm_clamp(value_number_at(&camera->fov, time), 0.01F, 179)) / 2);
    float sensor = camera->sensor_height > 0
                       ? camera->sensor_height
                       : camera->sensor_width * (float)scene->size[1] / (float)scene->size[0];
    return sensor / 2 / fmaxf(value_number_at(&camera->focal_length, time), 0.1F);
}

View view_at(const Scene *scene, double time) {
    const Camera *camera = &scene->camera;
    time = scene_wrap_time(scene, time);
    Pose pose = pose_at(camera, time);
    View view = {
        .world_to_eye = world_to_eye(&pose),
        .orthographic = camera->projection == PROJECTION_ORTHOGRAPHIC,
        .half_height = half_height_at(scene, time),
        .aperture = fmaxf(value_number_at(&camera->aperture, time), 0),
    };
    view.pixels_per_unit = (float)scene->size[1] / (2 * view.half_height);
    float distance = glms_vec3_distance(pose.eye, pose.target);
    distance = distance > 1e-12F ? distance : 1;
    // Flat work is placed with no thought of the camera, so some of it lies behind.
    view.near = view.orthographic ? -8 * view.half_height : NEAR_SHARE * distance;
    view.focus_distance =
        camera->focus_distance.form == VALUE_ABSENT
            ? distance
            : fmaxf(value_number_at(&camera->focus_distance, time), NEAR_SHARE * distance);
    return view;
}
