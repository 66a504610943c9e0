#include "effect/gas/solver.h"

#include "base/parallel.h"
#include "effect/gas/advection.h"
#include "effect/gas/forces.h"
#include "effect/gas/projection.h"
#include "effect/gas/risers.h"

// Far more than any source gives.
static const float GREATEST_AMOUNT = 1e4F;

struct Solver {
    Room motion, pressure;
    PressureRooms coarser;
};

typedef struct {
    const Snapshot *before;
    const Drive *drive;
    Piece piece;
    float time; // its length
    Snapshot *after;
    const Bricks *bricks;
    GPtrArray *stamps;
    Projector projection;
} Advance;

// To spare memory, a brick's amounts wait where it will be packed, and its curl where its pressure
// will be solved.
enum { AMOUNTS = QUANTITIES - SMOKE };
G_STATIC_ASSERT(sizeof(((PackedBrick *)0)->pairs) == AMOUNTS * sizeof(Plane));
G_STATIC_ASSERT(PRESSURE_STRIDE == 3);

static Plane *amounts_of(const Advance *advance, int slot) {
    return (Plane *)advance->after->packed[slot].pairs;
}

static Plane *curl_of(const Advance *advance, int slot) {
    return (Plane *)&advance->projection.pressure[slot];
}

Solver *solver_new(void) {
    return g_new0(Solver, 1);
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    room_clear(&solver->motion);
    room_clear(&solver->pressure);
    pressure_rooms_clear(&solver->coarser);
    g_free(solver);
}

static SnapshotHeader header_of(const Drive *drive, int ticks) {
    return (SnapshotHeader){ticks % STEP_TICKS, drive->solids->is_grounded, drive->conditions.wind};
}

Snapshot *solver_begin(const Drive *drive) {
    Bricks bricks = bricks_new(drive->conditions.size);
    bricks_number(&bricks);
    return snapshot_new(header_of(drive, 0), bricks);
}

int solver_next_ticks(const Snapshot *before, float speed) {
    speed = fmaxf(fmaxf(snapshot_speed(before), speed), 1);
    int left = STEP_TICKS - before->header.ticks;
    int most = (int)fmaxf(fminf(USUAL_TRAVEL * STEP_TICKS / speed, STEP_TICKS), 1);
    int pieces = (left + most - 1) / most;
    return before->header.ticks + left / pieces;
}

// Clear air that still moves fast.
static void mark_draughts(const Advance *advance, Bricks *marks) {
    const Snapshot *before = advance->before;
    Quad wind = quad_of_vector(before->header.wind);
    float draught = MAX(snapshot_speed(before) / 4, advance->drive->conditions.draught);
    for (int slot = 1; slot < before->bricks.end; slot++) {
        const PackedBrick *brick = &before->packed[slot];
        Quad speeds = quad_max(brick->fastest - wind, wind - brick->slowest);
        if (MAX(MAX(speeds[0], speeds[1]), speeds[2]) < draught)
            continue;
        Quad centre = quad_from_ints(before->bricks.links[slot].place * GAS_BRICK) + 3.5F;
        Quad to = centre + within_travel((brick->fastest + brick->slowest) * advance->time);
        bricks_mark(marks, quad_min(centre, to), quad_max(centre, to));
    }
}

// Gas needs air round it to roll in. Once it has all gone, the simulation rests.
static Bricks choose_bricks(const Advance *advance) {
    const Snapshot *before = advance->before;
    const Conditions *conditions = &advance->drive->conditions;
    float margin = glm_clamp(conditions->length / 5, 4, 10);
    // A blast takes the shape of the bricks round it, unless they reach far.
    margin += fminf(4 * advance->drive->blast, 40);
    Bricks bricks = bricks_new(conditions->size);
    snapshot_mark_reach(before, advance->time, margin, &bricks);
    stamps_mark(advance->drive, advance->piece, margin, &bricks);
    if (bricks_are_marked(&bricks))
        mark_draughts(advance, &bricks);
    bricks_number(&bricks);
    return bricks;
}

WIDE static void move_brick(void *context, int slot) {
    const Advance *advance = context;
    const Drive *drive = advance->drive;
    IntQuad place = advance->bricks->links[slot].place;
    Plane planes[QUANTITIES];
    Lanes *offsets = advance->after->packed[slot].offsets;
    advect_brick(advance->before, drive->solids->has_any ? drive->solids : NULL, place,
                 advance->time, (Carried){planes, offsets, .raises_heat = false});
    for (int set = 0; set < 2 && advance->piece.to == 1; set++)
        for (int i = 0; i < COARSE_CELLS && drive->conditions.resets[set]; i++)
            ((Quad *)&offsets[i])[set] = (Quad){0};
    planes[SWELLING] = (Plane){0};
    if (advance->stamps->pdata[slot])
        stamps_apply(drive, advance->piece, advance->stamps->pdata[slot], place, planes);
    gas_burn(&drive->conditions, advance->time, planes);
    gas_push(&drive->conditions, place, advance->time,
             glms_vec3_sub(drive->conditions.wind, advance->before->header.wind), planes);
    projection_prepare(drive->solids, place, planes);
    memcpy(&advance->projection.motion[slot], planes, sizeof(MotionBrick));
    memcpy(amounts_of(advance, slot), planes + SMOKE, AMOUNTS * sizeof(Plane));
}

WIDE static void find_curl(void *context, int slot) {
    const Advance *advance = context;
    const Plane *velocity = advance->projection.motion->planes;
    Plane *curl = curl_of(advance, slot);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        Stencil first = stencil_of(advance->bricks, slot, &velocity[u], MOTION_STRIDE);
        Stencil second = stencil_of(advance->bricks, slot, &velocity[v], MOTION_STRIDE);
        for (int row = 0; row < BRICK_ROWS; row++)
            curl[axis].rows[row] =
                (stencil_difference(&second, row, u) - stencil_difference(&first, row, v)) * 0.5F;
    }
}

// Pushes round where the curl is greatest (Steinhoff and Underhill, 1994).
WIDE static void confine_vorticity(void *context, int slot) {
    const Advance *advance = context;
    Plane *planes = advance->projection.motion[slot].planes;
    float strength = advance->drive->conditions.vorticity * advance->time;
    Stencil curl[3];
    for (int axis = 0; axis < 3; axis++)
        curl[axis] = stencil_of(advance->bricks, slot, curl_of(advance, 0) + axis, PRESSURE_STRIDE);
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes presence = presence_of(amounts_of(advance, slot), row);
        if (lanes_greatest(presence) == 0)
            continue;
        Lanes towards[3] = {0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                towards[axis] += curl[i].own[row] * stencil_difference(&curl[i], row, axis);
        Lanes push = presence * strength /
                     lanes_sqrt(towards[0] * towards[0] + towards[1] * towards[1] +
                                towards[2] * towards[2] + 1e-12F);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            planes[axis].rows[row] +=
                push * (towards[u] * curl[v].own[row] - towards[v] * curl[u].own[row]);
        }
    }
}

static void find_divergence(void *context, int slot) {
    const Advance *advance = context;
    projection_measure(&advance->projection, slot, amounts_of(advance, slot) + SWELLING - SMOKE);
}

WIDE static void finish_brick(void *context, int slot) {
    const Advance *advance = context;
    Plane planes[QUANTITIES];
    projection_apply(&advance->projection, slot, planes);
    const Plane *amounts = amounts_of(advance, slot);
    for (int row = 0; row < BRICK_ROWS; row++) {
#pragma GCC unroll 3
        for (int i = SMOKE; i <= FUEL; i++)
            planes[i].rows[row] = lanes_clamp(amounts[i - SMOKE].rows[row], 0, GREATEST_AMOUNT);
        planes[FLAME].rows[row] = flame_of(planes[FUEL].rows[row]);
    }
    brick_pack(&advance->after->packed[slot], planes);
}

Snapshot *solver_advance(Solver *solver, const Snapshot *before, const Drive *drive) {
    int ticks = solver_next_ticks(before, drive->speed);
    Piece piece = {(float)before->header.ticks / STEP_TICKS, (float)ticks / STEP_TICKS};
    Advance advance = {before, drive, piece, .time = piece.to - piece.from};
    advance.after = snapshot_new(header_of(drive, ticks), choose_bricks(&advance));
    const Bricks *bricks = advance.bricks = &advance.after->bricks;
    if (bricks->end == 1)
        return advance.after;
    g_autoptr(GPtrArray) plain_stamps = stamps_by_brick(drive, piece, bricks);
    Drive raised = drive_with_risers(drive, bricks, plain_stamps);
    advance.drive = &raised;
    advance.stamps = stamps_by_brick(&raised, piece, bricks);
    MotionBrick *motion = room_for(&solver->motion, (size_t)bricks->end * sizeof(MotionBrick));
    PressureBrick *pressure =
        room_for(&solver->pressure, (size_t)bricks->end * sizeof(PressureBrick));
    motion[0] = (MotionBrick){0};
    pressure[0] = (PressureBrick){0};
    advance.projection = (Projector){bricks, drive->solids, motion, pressure, advance.time};
    parallel_for(1, bricks->end, 2, move_brick, &advance);
    if (drive->conditions.vorticity > 0) {
        parallel_for(1, bricks->end, 16, find_curl, &advance);
        parallel_for(1, bricks->end, 16, confine_vorticity, &advance);
    }
    parallel_for(1, bricks->end, 16, find_divergence, &advance);
    pressure_solve(&solver->coarser, bricks, pressure);
    parallel_for(1, bricks->end, 8, finish_brick, &advance);
    g_ptr_array_unref(advance.stamps);
    drive_clear(&raised);
    return advance.after;
}
