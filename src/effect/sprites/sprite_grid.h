// Square grids of four numbers that the built-in sprites are painted from.
#pragma once

#include "base/vector.h"

enum { GRID_SIDE = 128 };

typedef struct {
    vec4s cells[GRID_SIDE][GRID_SIDE];
} Grid;

// Reads between the cells. The grid spans -1 to 1, and repeats.
static inline vec4s grid_at(const Grid *grid, vec2s at) {
    const float origin = 8.5F * GRID_SIDE - 0.5F; // far enough out for truncation to round down
    float x = at.x * (0.5F * GRID_SIDE) + origin;
    float y = at.y * (0.5F * GRID_SIDE) + origin;
    unsigned column = (unsigned)x;
    unsigned row = (unsigned)y;
    vec4s sides[2];
    for (unsigned i = 0; i < 2; i++) {
        const vec4s *cells = grid->cells[(row + i) % GRID_SIDE];
        sides[i] = glms_vec4_lerp(cells[column % GRID_SIDE], cells[(column + 1) % GRID_SIDE],
                                  x - (float)column);
    }
    return glms_vec4_lerp(sides[0], sides[1], y - (float)row);
}

// Four fractal noises, each about -1 to 1: x and y are smooth, z and w rough.
void grid_fill_with_noise(Grid *grid);

// A cauliflower of billows, seen from +Z: x and y are its slope, z is how open to the sky it lies,
// and w is its thickness.
void grid_fill_with_puff(Grid *grid, int variant);
