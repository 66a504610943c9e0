// Solves Poisson's equation on a grid's bricks by multigrid V-cycles with red-black relaxation.
// The pressure is 0 where the bricks end, and nothing flows through a solid's faces.
// The coarsest level has a cell for each brick, so every level has the same outline.
#pragma once

#include "effect/gas/bricks.h"

// How much a face couples two cells, in eighths. At the outline the other cell is half as far.
enum { FACE_CLOSED = 0, FACE_OPEN = 8, FACE_OUTLINE = 16, FACE_BITS = 5 };

typedef struct {
    Plane pressure, divergence;
    Plane faces; // the bits of all six of each cell's, by side; none is set in a solid
} PressureBrick;

enum { PRESSURE_STRIDE = sizeof(PressureBrick) / sizeof(Plane), PRESSURE_LEVELS = 4 };

INLINED IntLanes face_of(Lanes faces, int side) {
    return (IntLanes)faces >> FACE_BITS * side & ((1 << FACE_BITS) - 1);
}

typedef struct {
    Room levels[PRESSURE_LEVELS - 1];
} PressureRooms;

void pressure_rooms_clear(PressureRooms *rooms);

// Improves the pressure until the sum over each cell's faces of coupling times difference is near
// its divergence. `cells` is by slot, with zeros in slot 0. Returns the share of the divergence
// that is left, as a root mean square.
float pressure_solve(PressureRooms *rooms, const Bricks *bricks, PressureBrick *cells);
