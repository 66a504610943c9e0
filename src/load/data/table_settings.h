// The fields of {file: TABLE, columns: [...]} that are stored.
#pragma once

#include "load/binding/block.h"

typedef enum { FROM_TOP_LEFT, FROM_BOTTOM_LEFT } PixelOrigin;

typedef struct {
    vec3s position, normal;
} TrackPlane;

typedef struct {
    FrameRate fps;
    int first_frame;
    double start;
    vec3s scale, offset;
    double smooth;
    Ease ease;
    int path;

    PixelOrigin pixels;
    int size[2];
    Value distance;
    TrackPlane plane;
} TableSettings;

extern const Table table_settings_table;
