// The cells that obstacles take, in a grid and in the layer of bricks round it.
#pragma once

#include "effect/gas/bricks.h"
#include "effect/gas/digest.h"
#include "effect/set/vec3d.h"

// Gas thins out over this many cells above an open bottom. Fires often stand there, so it is short.
enum { BOTTOM_FADE = 4 };

typedef struct {
    uint8_t rows[BRICK_ROWS]; // a bit for each cell
    vec3s *velocities;        // for each cell; NULL if none moves
} SolidBrick;

typedef struct {
    IntQuad size;        // in bricks, with that layer
    SolidBrick **bricks; // NULL where all is free
    bool has_any;
    bool is_grounded; // most of the grid's bottom is closed
    Digest digest;
} Solids;

// For a grid of `size` bricks.
Solids *solids_new(IntQuad size);
Solids *solids_acquire(Solids *solids);
void solids_release(Solids *solids);

// Takes every cell that a triangle touches, so nothing passes it. Its corners are in cells from the
// grid's lowest corner; `velocities` are theirs, or NULL.
void solids_add_triangle(Solids *solids, const Vec3d corners[3], const Vec3d *velocities);

// Takes the cells under the grid.
void solids_add_floor(Solids *solids);

// Ends the adding.
void solids_finish(Solids *solids);

static inline const SolidBrick *solids_brick(const Solids *solids, IntQuad place) {
    int index = brick_index(solids->size, place + 1);
    return index < 0 ? NULL : solids->bricks[index];
}

bool solids_hold(const Solids *solids, IntQuad cell);

// Whether any brick of the grid itself that holds a cell between two corners has a solid one.
bool solids_are_near(const Solids *solids, IntQuad first, IntQuad last);

// Goes from a cell towards a place, sliding along what is in the way. Both count from `corner`, and
// so does the result.
Quad solids_slide(const Solids *solids, IntQuad corner, IntQuad cell, Quad place);
