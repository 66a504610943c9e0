// The solver's Lanes hold one quantity in the 8 cells of a brick's row, or else all the quantities
// of one cell. Row y + 8 z of a brick runs along X.
#pragma once

#include "image/wide_lanes.h"
#include "scene/gas.h"

enum { BRICK_ROWS = GAS_BRICK * GAS_BRICK, BRICK_CELLS = BRICK_ROWS * GAS_BRICK };

// What a cell holds. Lengths are in cells and times in steps. The velocity takes the first three.
enum { PRESSURE = 3, SMOKE, HEAT, FUEL, FLAME, QUANTITIES };

// Within a step, the flame's place holds how fast the gas swells.
enum { SWELLING = FLAME };

INLINED Quad quad_of_vector(vec3s vector) {
    return (Quad){vector.x, vector.y, vector.z, 0};
}

// A cell's velocity and pressure.
INLINED Quad cell_motion(const Lanes *cell) {
    return *(const Quad *)cell;
}
