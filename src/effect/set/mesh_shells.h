// The connected parts of a mesh, taking vertices at one place as one.
#pragma once

#include "scene/mesh.h"

// Each array has an item for each vertex.
typedef struct {
    uint32_t *places; // the first vertex at the same place
    uint32_t *roots;  // one vertex that stands for its whole part
    // 1 if its part is closed and counter-clockwise from outside, -1 if it is closed and clockwise,
    // else 0.
    int8_t *windings;
} MeshShells;

MeshShells mesh_shells_find(const Mesh *mesh);
void mesh_shells_clear(MeshShells *shells);
