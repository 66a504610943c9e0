// All that a simulation is at one instant. Each step rounds its result to 16 bits a quantity, so a
// snapshot is small, and going on from a saved one gives the same bits. Threads share it,
// read-only.
#pragma once

#include "effect/gas/bricks.h"
#include "effect/gas/digest.h"

enum {
    STEP_TICKS = 8,                 // a step may be cut into pieces of whole ticks
    COARSE_CELLS = BRICK_CELLS / 8, // of 2 x 2 x 2 cells, in a brick
};

// Less smoke, heat or fuel than this is dropped.
static const float LEAST_AMOUNT = 0x1p-10F;

typedef struct {
    // Two cells that are neighbours along X, in the low and the high halves of each lane.
    IntLanes pairs[BRICK_CELLS / 2];
    Lanes offsets[COARSE_CELLS]; // the two sets of GasCoordinates, in the two halves
    Lanes scale;
    Quad slowest, fastest; // the least and the greatest velocity along each axis
    IntQuad first, last; // the cells with smoke, heat or fuel; `last` is below 0 if there are none
} PackedBrick;

typedef struct {
    int32_t ticks;    // since the last whole step
    int32_t grounded; // the bottom of the box is closed
    vec3s wind;       // the velocity outside the bricks
} SnapshotHeader;

typedef struct {
    SnapshotHeader header;
    Digest step; // the one that it is in, or ends; set once it is kept in the store
    Bricks bricks;
    PackedBrick *packed; // by slot; that of slot 0 holds only wind
} Snapshot;

// Takes over the bricks, which have yet to be packed.
Snapshot *snapshot_new(SnapshotHeader header, Bricks bricks);
const Snapshot *snapshot_acquire(const Snapshot *snapshot);
void snapshot_release(const Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_release)

size_t snapshot_bytes(const Snapshot *snapshot);

// The greatest speed along any axis.
float snapshot_speed(const Snapshot *snapshot);

// Fills in all but the offsets.
void brick_pack(PackedBrick *brick, const Plane planes[QUANTITIES]);
void brick_unpack(const PackedBrick *brick, Plane planes[QUANTITIES]);

INLINED void pair_unpack(IntLanes pair, Lanes scale, Lanes cells[2]) {
    cells[0] = lanes_from_ints(((pair & 0xffff) ^ 0x8000) - 0x8000) * scale;
    cells[1] = lanes_from_ints(pair >> 16) * scale;
}

INLINED void planes_mix(Plane planes[QUANTITIES], const Plane others[QUANTITIES], float share) {
    for (int i = 0; i < QUANTITIES; i++)
        for (int row = 0; row < BRICK_ROWS; row++)
            planes[i].rows[row] = LERP(planes[i].rows[row], others[i].rows[row], share);
}

static inline bool brick_has_matter(const PackedBrick *brick) {
    return brick->last[0] >= 0;
}

// Marks the bricks that its smoke, heat and fuel may reach within a time, which may be negative,
// and those within `margin` cells of them.
void snapshot_mark_reach(const Snapshot *snapshot, float time, float margin, Bricks *marks);

// `share` of the way to another, whose ticks it takes.
Snapshot *snapshot_mix(const Snapshot *from, const Snapshot *to, float share);
