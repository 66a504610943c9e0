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
