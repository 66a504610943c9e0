// What each pixel catches in a cell that holds an edge.
#pragma once

#include "render/light/lattice.h"
#include "render/scan/solid.h"

// From a group's samples back to the eye space of the stage's middle view.
typedef struct {
    Triple origin, per_x, per_y, per_depth;
    Floats from_middle; // their moments
} Unprojection;

Unprojection unprojection_of(const Group *group, const View *view);

typedef struct {
    const Lattice *lattice;
    const Spotting *spotting;
    const Tile *tile; // with the nearness of the catchers that show
    const Unprojection *unprojections;
} Patching;

// `node` is the cell's first, and `corner` its first pixel in the tile. `pixels` begin as zeros.
void catch_patch_fill(const Patching *patching, const int node[2], const int corner[2],
                      Catch *pixels);
