// A camera that another program has saved.
#pragma once

#include "load/yaml/document.h"
#include "scene/camera.h"

typedef struct {
    CameraJoint *joints; // outermost first
    int joint_count;
    Value fov, height; // in the scene's time; either or both may be absent
} ImportedCamera;

static inline CameraTrack camera_track_new(Arena *arena, int count) {
    return (CameraTrack){arena_allocate(arena, (size_t)count, sizeof(CameraSample)), count,
                         TRACK_LINEAR};
}

static inline CameraTrack camera_track_fixed(Arena *arena, vec4s value) {
    CameraTrack track = camera_track_new(arena, 1);
    track.samples->value = value;
    return track;
}

static inline CameraJoint camera_joint_fixed(Arena *arena, mat4s matrix) {
    vec4s translation;
    mat4s rotation;
    vec3s scale;
    glms_decompose(matrix, &translation, &rotation, &scale);
    versors turn = glms_mat4_quat(rotation);
    if (!isfinite(glms_quat_norm(turn)))
        turn = glms_quat_identity(); // a matrix that flattens its node has no rotation
    return (CameraJoint){camera_track_fixed(arena, translation),
                         camera_track_fixed(arena, (vec4s){{turn.x, turn.y, turn.z, turn.w}}),
                         camera_track_fixed(arena, glms_vec4(scale, 0))};
}
