// Puts what the sources give into the cells.
#pragma once

#include "effect/gas/drive.h"
#include "effect/gas/snapshot.h"

// A part of a step, in shares of it.
typedef struct {
    float from, to;
} Piece;

// Marks the bricks within `margin` cells of what is given during a piece.
void stamps_mark(const Drive *drive, Piece piece, float margin, Bricks *marks);

// For each slot, a GArray of the Stamps that may touch its brick, or NULL.
GPtrArray *stamps_by_brick(const Drive *drive, Piece piece, const Bricks *bricks);

// For each cell of a brick: the most that a shape covers it, and the index of that emission.
typedef struct {
    float shares[BRICK_CELLS];
    int emissions[BRICK_CELLS];
} Coverage;

// It starts zeroed. Particles do not count.
void stamps_cover(const Drive *drive, const GArray *stamps, IntQuad place, Coverage *coverage);

// Adds to the plane SWELLING, and raises the others.
void stamps_apply(const Drive *drive, Piece piece, const GArray *stamps, IntQuad place,
                  Plane planes[QUANTITIES]);
