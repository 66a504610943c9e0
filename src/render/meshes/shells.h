// The connected parts of a mesh, taking vertices at one place as one.
#pragma once

#include "scene/mesh.h"

// Each array has an item for each vertex.
typedef struct {
    uint32_t *places; // the first vertex at the same place
    // 1 if its part is closed and counter-clockwise from outside, -1 if it is closed and clockwise,
    // else 0.
    int8_t *windings;
} Shells;

Shells shells_find(const Mesh *mesh);
void shells_clear(Shells *shells);
