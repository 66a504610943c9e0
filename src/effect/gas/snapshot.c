#include "effect/gas/snapshot.h"

#include "base/parallel.h"
#include "effect/gas/advection.h"

Snapshot *snapshot_new(SnapshotHeader header, Bricks bricks) {
    Snapshot *snapshot = g_atomic_rc_box_new(Snapshot);
    *snapshot = (Snapshot){header, .bricks = bricks,
                           .packed = allocate_lanes((size_t)bricks.end * sizeof(PackedBrick))};
    Quad wind = quad_of_vector(header.wind);
    PackedBrick *air = snapshot->packed;
    *air = (PackedBrick){.scale = {wind[0], wind[1], wind[2]},
                         .slowest = wind,
                         .fastest = wind,
                         .last = {-1, -1, -1}};
    for (int i = 0; i < BRICK_CELLS / 2; i++)
        air->pairs[i] += 0x10001;
    return snapshot;
}

const Snapshot *snapshot_acquire(const Snapshot *snapshot) {
    return g_atomic_rc_box_acquire((Snapshot *)snapshot);
}

static void clear_snapshot(void *data) {
    Snapshot *snapshot = data;
    bricks_clear(&snapshot->bricks);
    g_aligned_free(snapshot->packed);
}

void snapshot_release(const Snapshot *snapshot) {
    if (snapshot)
        g_atomic_rc_box_release_full((Snapshot *)snapshot, clear_snapshot);
}

size_t snapshot_bytes(const Snapshot *snapshot) {
    return (size_t)snapshot->bricks.end * sizeof(PackedBrick) +
           sizeof(int) * (size_t)place_count(snapshot->bricks.size);
}

float snapshot_speed(const Snapshot *snapshot) {
    Quad most = {0};
    for (int slot = 0; slot < snapshot->bricks.end; slot++)
        most = quad_max(most,
                        quad_max(snapshot->packed[slot].fastest, -snapshot->packed[slot].slowest));
    return MAX(MAX(most[0], most[1]), most[2]);
}

INLINED void find_matter(PackedBrick *brick, const Plane planes[QUANTITIES]) {
    Lanes by_x = {0};
    Lanes by_y[GAS_BRICK] = {0};
    Lanes by_z[GAS_BRICK] = {0};
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes amount = planes[SMOKE].rows[row] + planes[HEAT].rows[row] + planes[FUEL].rows[row];
        by_x += amount;
        by_y[row % 8] += amount;
        by_z[row / 8] += amount;
    }
    brick->first = (IntQuad){GAS_BRICK, GAS_BRICK, GAS_BRICK};
    brick->last = (IntQuad){-1, -1, -1};
    for (int i = 0; i < GAS_BRICK; i++) {
        const float amounts[] = {by_x[i], lanes_greatest(by_y[i]), lanes_greatest(by_z[i])};
        for (int axis = 0; axis < 3; axis++)
            if (amounts[axis] > 0) {
                brick->first[axis] = MIN(brick->first[axis], i);
                brick->last[axis] = i;
            }
    }
}

// Adding this leaves a small number, rounded to a whole one, in the low bits.
static const float ROUNDER = 0x1.8p23F;

WIDE void brick_pack(PackedBrick *brick, const Plane planes[QUANTITIES]) {
    Lanes cells[BRICK_CELLS];
    for (int row = 0; row < BRICK_ROWS; row++)
        lanes_transpose(&planes->rows[row], BRICK_ROWS, &cells[(ptrdiff_t)row * 8], 1);
    Lanes least = cells[0];
    Lanes most = cells[0];
    for (int i = 0; i < BRICK_CELLS; i += 2) {
        least = lanes_min(least, lanes_min(cells[i], cells[i + 1]));
        most = lanes_max(most, lanes_max(cells[i], cells[i + 1]));
    }
    brick->slowest = cell_motion(&least);
    brick->fastest = cell_motion(&most);
    brick->scale = lanes_max(lanes_max(most, -least), lanes_of(0x1p-20F)) / INT16_MAX;
    Lanes factor = 1 / brick->scale;
    for (int i = 0; i < BRICK_CELLS; i += 2) {
        IntLanes low = (IntLanes)(cells[i] * factor + ROUNDER);
        IntLanes high = (IntLanes)(cells[i + 1] * factor + ROUNDER) - (IntLanes)lanes_of(ROUNDER);
        brick->pairs[i / 2] = (low & 0xffff) | high * 0x10000;
    }
    find_matter(brick, planes);
}

WIDE void brick_unpack(const PackedBrick *brick, Plane planes[QUANTITIES]) {
    Lanes scale = brick->scale;
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes cells[8];
#pragma GCC unroll 4
        for (int x = 0; x < 8; x += 2)
            pair_unpack(brick->pairs[4 * row + x / 2], scale, &cells[x]);
        lanes_transpose(cells, 1, &planes->rows[row], BRICK_ROWS);
    }
}

void snapshot_mark_reach(const Snapshot *snapshot, float time, float margin, Bricks *marks) {
    for (int slot = 1; slot < snapshot->bricks.end; slot++) {
        const PackedBrick *brick = &snapshot->packed[slot];
        if (!brick_has_matter(brick))
            continue;
        IntQuad corner = snapshot->bricks.links[slot].place * GAS_BRICK;
        Quad one = within_travel(brick->slowest * time);
        Quad other = within_travel(brick->fastest * time);
        bricks_mark(marks,
                    quad_from_ints(corner + brick->first) - margin +
                        quad_min(quad_min(one, other), (Quad){0}),
                    quad_from_ints(corner + brick->last) + margin +
                        quad_max(quad_max(one, other), (Quad){0}));
    }
}

typedef struct {
    const Snapshot *from, *to;
    float share;
    Snapshot *mixed;
} Mixing;

WIDE static void mix_brick(void *context, int slot) {
    const Mixing *mixing = context;
    IntQuad place = mixing->mixed->bricks.links[slot].place;
    const PackedBrick *from = &mixing->from->packed[bricks_slot(&mixing->from->bricks, place)];
    const PackedBrick *to = &mixing->to->packed[bricks_slot(&mixing->to->bricks, place)];
    PackedBrick *mixed = &mixing->mixed->packed[slot];
    if (mixing->share == 1) {
        *mixed = *to;
        return;
    }
    Plane planes[QUANTITIES];
    Plane others[QUANTITIES];
    brick_unpack(from, planes);
    brick_unpack(to, others);
    planes_mix(planes, others, mixing->share);
    brick_pack(mixed, planes);
    for (int i = 0; i < COARSE_CELLS; i++)
        mixed->offsets[i] = LERP(from->offsets[i], to->offsets[i], mixing->share);
}

Snapshot *snapshot_mix(const Snapshot *from, const Snapshot *to, float share) {
    Bricks bricks = bricks_new(to->bricks.size);
    for (int i = 0; i < place_count(bricks.size); i++)
        bricks.slots[i] = (share < 1 && from->bricks.slots[i]) || to->bricks.slots[i];
    bricks_number(&bricks);
    Snapshot *mixed = snapshot_new(to->header, bricks);
    parallel_for(1, bricks.end, 8, mix_brick, &(Mixing){from, to, share, mixed});
    return mixed;
}
