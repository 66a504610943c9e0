// Reads a .chan file, in which each line is "frame tx ty tz rx ry rz [vertical angle of view]".
#pragma once

#include "load/assets/imported_camera.h"
#include "load/binding/loader.h"

// How the file's numbers are to be taken.
typedef struct {
    double frame_seconds;
    double frame_at_zero;
    RotationOrder order;
} ChanSettings;

typedef struct {
    ImportedCamera camera;
    int line_needing_order; // the first that turns about more than one axis, or 0
} Chan;

bool chan_parse(Arena *arena, const AssetFile *file, const ChanSettings *settings, Chan *chan,
                GError **error);
