// A surface that is given by its depth at each pixel, and that hides as a holdout does.
#pragma once

#include "render/meshes/sample.h"

typedef struct {
    float nearness; // -FLT_MAX where there is nothing
    vec2s slope;    // for each pixel of the canvas
    float room;
} DepthTexel;

// Starts zeroed. Its edge texels go on beyond it.
typedef struct {
    DepthTexel *texels;
    int width, height;
    vec2s corner;     // on the canvas
    vec2s texel_size; // in its pixels
    Buffer buffer;
    bool is_uploaded;
} DepthMap;

// Where some depths lie on the canvas, and how they are read.
typedef struct {
    const Image *depths; // floats, in red
    DepthMeasure measure;
    float scale;
    vec2s corner, size;
} DepthSource;

void depth_map_fill(DepthMap *map, const DepthSource *source, const View *view);
// Whether a source fills a map alike in both views.
bool depth_map_is_alike(const View *first, const View *second);

void depth_map_clear(DepthMap *map);

// The texel that a sample of the canvas's first pixel meets, before it is rounded down. A depth
// pass has no antialiasing, so the samples spread over a little more than a texel.
vec2s depth_map_origin(const DepthMap *map, const Sample *sample);

// Into the attachments that are in use.
void depth_map_draw(Gpu *gpu, DepthMap *map, const Stage *stage, const Sample *sample);
