// Cameras that other programs have saved.
#pragma once

#include "load/binding/loader.h"

typedef struct {
    CameraJoint *joints; // outermost first
    int joint_count;
    Value fov, height; // either or both may be absent
} ImportedCamera;

// How a .chan file's numbers are to be taken.
typedef struct {
    double frame_seconds;
    double frame_at_zero;
    bool order_is_known; // if not, rotations for which it matters are refused
    RotationOrder order;
} ChanSettings;

// A line is "frame tx ty tz rx ry rz [vertical fov]". `name` goes into messages.
bool chan_parse(Arena *arena, const char *name, GBytes *bytes, const ChanSettings *settings,
                ImportedCamera *camera, GError **error);

// `wanted` names a node or its camera; it may be NULL if the file has only one.
bool gltf_read_camera(Loader *loader, const char *written_path, const char *wanted,
                      ImportedCamera *camera, GError **error);

static inline CameraTrack camera_track_new(Arena *arena, int count) {
    return (CameraTrack){arena_allocate(arena, (size_t)count, sizeof(CameraSample)), count,
                         TRACK_LINEAR};
}

static inline CameraTrack camera_track_fixed(Arena *arena, vec4s value) {
    CameraTrack track = camera_track_new(arena, 1);
    track.samples->value = value;
    return track;
}
