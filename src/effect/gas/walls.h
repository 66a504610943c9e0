// How near each cell of a grid is to the holdouts. Solids give whole cells, which would show as
// steps.
#pragma once

#include "effect/gas/bricks.h"
#include "effect/set/vec3d.h"

typedef struct Walls {
    IntQuad size; // in bricks
    // For each cell: how many cells it lies clear of a wall, up to 1. Below 0, a wall touches it.
    // NULL for a brick in which all are 1.
    float **gaps;
} Walls;

Walls *walls_new(IntQuad size);
void walls_free(Walls *walls);

// Its corners are in cells from the grid's lowest corner.
void walls_add_triangle(Walls *walls, const Vec3d corners[3]);
