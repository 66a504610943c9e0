// Draws a patch of triangles into a tile, covering the samples that OpenGL would.
#pragma once

#include "render/scan/shading.h"

// A point on the tile is (x, y, 1), at a multiple of 1/256 pixel. One that is not ahead of the near
// plane has no such place, and stays homogeneous with a `weight` of 1.
typedef struct {
    Floats x, y, w;
    Floats nearness, weight; // the weight of its values, for perspective
    Flags is_ahead;
} Corner;

typedef struct {
    const PatchTriangle *triangles;
    int triangle_count;
    const Corner *corners;
    bool all_ahead;
    float winding; // as in Solid
    Window window; // the tile is prepared for this
} Patch;

void triangles_draw(Tile *tile, Shader *shader, const Patch *patch);
