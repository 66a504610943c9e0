// Makes a mesh of fewer triangles by merging the vertices in each cell of a grid (Rossignac and
// Borrel 1993).
#pragma once

#include "scene/mesh.h"

enum { MOST_SIMPLIFY_CELLS = 512 };

typedef struct {
    Mesh mesh;
    float error; // the furthest that a vertex has left the plane of one of its triangles
} Simplified;

// The grid has `cells` cells across the cube that reaches `reach` from the origin.
Simplified simplify(const Mesh *mesh, float reach, int cells);
void simplified_clear(Simplified *simplified);
