#include "effect/gas/unpacking.h"

#include "base/parallel.h"
#include "effect/gas/advection.h"

// The smoke that is taken away at the walls.
static const float EROSION = 0.3F;

// Noise moves where the fade begins, so that it is no plane. It changes this often a second.
static const float FRAYING_SPEED = 1.5F;

// Room for detail to push smoke into, in cells.
static const float MARGIN = 2;

typedef struct {
    const Gas *gas;
    const Bracket *bracket;
    IntQuad first, count; // in bricks
    float per_speed;
    NoiseTime fraying;
    GasState *state;
    vec3s *velocity;
} Unpacking;

static GasBounds find_bounds(const Bricks *bricks, Unpacking *job) {
    IntQuad first = bricks->size;
    IntQuad end = {0};
    for (int slot = 1; slot < bricks->end; slot++)
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = MIN(first[axis], bricks->links[slot].place[axis]);
            end[axis] = MAX(end[axis], bricks->links[slot].place[axis] + 1);
        }
    GasBounds bounds = {0};
    for (int axis = 0; axis < 3 && bricks->end > 1; axis++) {
        job->first[axis] = first[axis];
        job->count[axis] = end[axis] - first[axis];
        bounds.first[axis] = job->first[axis] * GAS_BRICK;
        bounds.count[axis] = job->count[axis] * GAS_BRICK;
    }
    return bounds;
}

static int brick_count(const Unpacking *job) {
    return place_count(job->count);
}

static IntQuad place_within(const Unpacking *job, int index) {
    return (IntQuad){index % job->count[0], index / job->count[0] % job->count[1],
                     index / job->count[0] / job->count[1]};
}

// Where a row of a brick begins in an array that has `edge` cells along a brick.
INLINED size_t row_start(const Unpacking *job, IntQuad within, int edge, int y, int z) {
    IntQuad size = job->count * edge;
    IntQuad cell = within * edge + (IntQuad){0, y, z};
    return (size_t)cell[0] + (size_t)size[0] * (size_t)(cell[1] + size[1] * cell[2]);
}

INLINED void write_velocity(const Unpacking *job, IntQuad within, const Plane planes[3]) {
    for (int i = 0; i < BRICK_ROWS / 4; i++) {
        vec3s *velocity = job->velocity + row_start(job, within, 4, i % 4, i / 4);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const Lanes *rows = planes[axis].rows + i % 4 * 2 + i / 4 * 16;
            Lanes sum = (rows[0] + rows[1]) + (rows[8] + rows[9]);
            Quad mean = (SHUFFLE(sum, sum, 0, 2, 4, 6) + SHUFFLE(sum, sum, 1, 3, 5, 7)) *
                        (job->per_speed / 8);
#pragma GCC unroll 4
            for (int x = 0; x < 4; x++)
                velocity[x].raw[axis] = mean[x];
        }
    }
}

INLINED void write_offsets(const Unpacking *job, IntQuad within, const Lanes *offsets) {
    for (int i = 0; i < COARSE_CELLS; i += 4) {
        size_t start = row_start(job, within, 4, i / 4 % 4, i / 16);
#pragma GCC unroll 8
        for (int n = 0; n < 8; n++)
            memcpy(&job->state->coordinates[n / 4].offsets[start + n % 4],
                   (const Quad *)&offsets[i + n % 4] + n / 4, sizeof(vec3s));
    }
}

// For a brick's cells along an axis: the square of how far they are into the fade, from 0 to 1.
INLINED Lanes depth_in_fade(const Unpacking *job, IntQuad place, int axis) {
    float cells = (float)job->gas->grid[axis];
    Lanes at = LANE_NUMBERS + (float)(place[axis] * GAS_BRICK);
    float width = MAX(cells * (axis == 1 ? GAS_TOP_FADE : GAS_SIDE_FADE), 1);
    Lanes inside = (cells - 1 - at) / width;
    if (axis != 1 || !job->bracket->before->header.grounded)
        inside = lanes_min(inside, at / (axis == 1 ? BOTTOM_FADE : width));
    Lanes depth = lanes_clamp(1 - inside, 0, 1);
    return depth * depth;
}

INLINED void write_amounts(const Unpacking *job, IntQuad within, const Plane planes[QUANTITIES]) {
    const GasState *state = job->state;
    Lanes depths[3];
    for (int axis = 0; axis < 3; axis++)
        depths[axis] = depth_in_fade(job, job->first + within, axis);
    Plane frays[NOISE_PLANES] = {0};
    if (lanes_greatest(depths[0] + depths[1] + depths[2]) > 0)
        noise_add(frays, job->first + within, &job->fraying, 0, (float)job->gas->cells / 11, 1.6F);
    for (int row = 0; row < BRICK_ROWS; row++) {
        size_t start = row_start(job, within, GAS_BRICK, row % 8, row / 8);
        // Their sum rounds the box's edges off.
        Lanes depth = lanes_min(depths[0] + (depths[1][row % 8] + depths[2][row / 8]), lanes_of(1));
        // This leaves 0 and 1 as they are.
        Lanes fray = 1.4F + 0.6F * lanes_clamp(frays->rows[row], -1, 1);
        fray *= fray * fray;
        depth = depth * fray / (depth * fray + (1 - depth));
        Lanes kept = (1 - depth) * (1 - depth);
        // Smoke that was only scaled would end in a flat face. Its thin parts go first, so it ends
        // in wisps.
        Lanes smoke = planes[SMOKE].rows[row] - LEAST_AMOUNT - EROSION * depth;
        *(Lanes *)&state->smoke[start] = lanes_max(smoke, (Lanes){0}) * kept * kept;
        *(Lanes *)&state->heat[start] = planes[HEAT].rows[row] * kept;
        *(Lanes *)&state->flame[start] = planes[FLAME].rows[row] * kept;
    }
}

WIDE static void unpack_state_brick(void *context, int index) {
    const Unpacking *job = context;
    const Bracket *bracket = job->bracket;
    IntQuad within = place_within(job, index);
    IntQuad place = job->first + within;
    const PackedBrick *own = &bracket->before->packed[bricks_slot(&bracket->before->bricks, place)];
    Plane planes[QUANTITIES];
    Lanes offsets[COARSE_CELLS];
    bool is_carried = bracket->after && job->state->occupied[index];
    if (is_carried) {
        Plane later[QUANTITIES];
        advect_brick(bracket->before, NULL, place, bracket->since,
                     (Carried){planes, offsets, true});
        advect_brick(bracket->after, NULL, place, -bracket->until, (Carried){later, NULL, true});
        planes_mix(planes, later, bracket->since / (bracket->since + bracket->until));
        for (int row = 0; row < BRICK_ROWS; row++)
            planes[HEAT].rows[row] = lanes_sqrt(lanes_sqrt(lanes_abs(planes[HEAT].rows[row])));
    } else {
        brick_unpack(own, planes);
    }
    write_amounts(job, within, planes);
    write_velocity(job, within, planes);
    write_offsets(job, within, is_carried ? offsets : own->offsets);
}

static Bricks occupied_bricks(const Gas *gas, const Bracket *bracket) {
    Bricks bricks = bricks_new(gas_bricks(gas));
    if (bracket->before)
        snapshot_mark_reach(bracket->before, bracket->since, MARGIN, &bricks);
    if (bracket->after)
        snapshot_mark_reach(bracket->after, -bracket->until, MARGIN, &bricks);
    bricks_number(&bricks);
    return bricks;
}

void unpack_state(const Gas *gas, const Lattice *lattice, const Bracket *bracket, Room *room,
                  GasState *state) {
    Unpacking job = {gas, bracket, .per_speed = (float)(1 / lattice->step),
                     .fraying = lattice_noise(lattice, bracket->place, 0, FRAYING_SPEED),
                     .state = state};
    Bricks occupied = occupied_bricks(gas, bracket);
    state->bounds = find_bounds(&occupied, &job);
    size_t bricks = (size_t)brick_count(&job);
    size_t cells = bricks * BRICK_CELLS;
    state->smoke =
        room_for(room, 3 * cells * sizeof(float) + 3 * cells / 8 * sizeof(vec3s) + bricks + 1);
    state->heat = state->smoke + cells;
    state->flame = state->heat + cells;
    state->velocity = job.velocity = (vec3s *)(state->flame + cells);
    state->coordinates[0].offsets = state->velocity + cells / 8;
    state->coordinates[1].offsets = state->coordinates[0].offsets + cells / 8;
    state->occupied = (bool *)(state->coordinates[1].offsets + cells / 8);
    for (int i = 0; i < brick_count(&job); i++)
        state->occupied[i] = bricks_slot(&occupied, job.first + place_within(&job, i));
    bricks_clear(&occupied);
    parallel_for(0, brick_count(&job), 8, unpack_state_brick, &job);
}

WIDE static void unpack_flow_brick(void *context, int index) {
    const Unpacking *job = context;
    const Snapshot *snapshot = job->bracket->before;
    IntQuad within = place_within(job, index);
    Plane planes[QUANTITIES];
    brick_unpack(&snapshot->packed[bricks_slot(&snapshot->bricks, job->first + within)], planes);
    write_velocity(job, within, planes);
}

void unpack_flow(const Gas *gas, const Lattice *lattice, const Snapshot *snapshot, Room *room,
                 GasFlow *flow) {
    Unpacking job = {gas, &(Bracket){.before = snapshot},
                     .per_speed = (float)(gas->cell / lattice->step)};
    flow->bounds = snapshot ? find_bounds(&snapshot->bricks, &job) : (GasBounds){0};
    flow->velocity = job.velocity =
        room_for(room, ((size_t)brick_count(&job) * COARSE_CELLS + 1) * sizeof(vec3s));
    parallel_for(0, brick_count(&job), 16, unpack_flow_brick, &job);
}
