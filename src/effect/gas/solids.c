#include "effect/gas/solids.h"

#include "effect/gas/crossings.h"
#include "effect/set/triangle.h"

// Velocities are rounded to this, so that every CPU has the same, and kept below the greatest.
static const double VELOCITY_GRAIN = 1.0 / 64, GREATEST_VELOCITY = 64;

Solids *solids_new(IntQuad size) {
    Solids *solids = g_rc_box_new0(Solids);
    solids->size = size + 2;
    solids->bricks = g_new0(SolidBrick *, (size_t)place_count(solids->size));
    return solids;
}

Solids *solids_acquire(Solids *solids) {
    return g_rc_box_acquire(solids);
}

static void clear_solids(void *data) {
    Solids *solids = data;
    for (int i = 0; i < place_count(solids->size); i++)
        if (solids->bricks[i]) {
            g_free(solids->bricks[i]->velocities);
            g_free(solids->bricks[i]);
        }
    g_free(solids->bricks);
}

void solids_release(Solids *solids) {
    if (solids)
        g_rc_box_release_full(solids, clear_solids);
}

static int row_of(IntQuad cell) {
    return (cell[1] & 7) + 8 * (cell[2] & 7);
}

bool solids_hold(const Solids *solids, IntQuad cell) {
    const SolidBrick *brick = solids_brick(solids, cell >> 3);
    return brick && brick->rows[row_of(cell)] >> (cell[0] & 7) & 1;
}

static SolidBrick *take_cell(Solids *solids, IntQuad cell) {
    SolidBrick **brick = &solids->bricks[brick_index(solids->size, (cell >> 3) + 1)];
    if (!*brick)
        *brick = g_new0(SolidBrick, 1);
    (*brick)->rows[row_of(cell)] |= 1 << (cell[0] & 7);
    solids->has_any = true;
    return *brick;
}

static void set_velocity(SolidBrick *brick, IntQuad cell, const Vec3d corners[3],
                         const Vec3d velocities[3]) {
    Vec3d centre = {cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5};
    vec3s velocity = d3_round(triangle_blend(velocities, triangle_nearest(corners, centre)));
    for (int axis = 0; axis < 3; axis++) {
        double speed = fmin(fmax(velocity.raw[axis], -GREATEST_VELOCITY), GREATEST_VELOCITY);
        velocity.raw[axis] = (float)(floor(speed / VELOCITY_GRAIN + 0.5 + NUDGE) * VELOCITY_GRAIN);
    }
    if (!brick->velocities)
        brick->velocities = g_new0(vec3s, BRICK_CELLS);
    brick->velocities[number_in_brick(cell)] = velocity;
}

typedef struct {
    Solids *solids;
    const Vec3d *corners, *velocities;
} Adding;

static void take_column(const Crossing *crossing, void *context) {
    const Adding *adding = context;
    int w = crossing->along;
    IntQuad cell = crossing->first;
    for (cell[w] = (int)fmin(fmax(floor(crossing->depth - crossing->spread), cell[w]),
                             crossing->last + 1);
         cell[w] <= crossing->last && cell[w] <= crossing->depth + crossing->spread; cell[w]++) {
        SolidBrick *brick = take_cell(adding->solids, cell);
        if (adding->velocities)
            set_velocity(brick, cell, adding->corners, adding->velocities);
    }
}

void solids_add_triangle(Solids *solids, const Vec3d corners[3], const Vec3d *velocities) {
    crossings_visit((solids->size - 2) * GAS_BRICK, corners, take_column,
                    &(Adding){solids, corners, velocities});
}

void solids_add_floor(Solids *solids) {
    IntQuad first = {0, -1, 0};
    IntQuad last = (solids->size - 2) * GAS_BRICK - 1;
    last[1] = -1;
    EACH_PLACE(cell, first, last)
    take_cell(solids, cell);
}

void solids_finish(Solids *solids) {
    GChecksum *checksum = digest_begin();
    for (int i = 0; i < place_count(solids->size); i++) {
        const SolidBrick *brick = solids->bricks[i];
        if (!brick)
            continue;
        const int header[] = {i, brick->velocities != NULL};
        g_checksum_update(checksum, (const guchar *)header, sizeof header);
        g_checksum_update(checksum, brick->rows, sizeof brick->rows);
        if (brick->velocities)
            g_checksum_update(checksum, (const guchar *)brick->velocities,
                              BRICK_CELLS * sizeof(vec3s));
    }
    solids->digest = digest_end(checksum);
    IntQuad cells = (solids->size - 2) * GAS_BRICK;
    int closed = 0;
    for (int i = 0; solids->has_any && i < cells[0] * cells[2]; i++) {
        IntQuad cell = {i % cells[0], -1, i / cells[0]};
        while (cell[1] < BOTTOM_FADE && !solids_hold(solids, cell))
            cell[1]++;
        closed += cell[1] < BOTTOM_FADE;
    }
    solids->is_grounded = 2 * closed > cells[0] * cells[2];
}

bool solids_are_near(const Solids *solids, IntQuad first, IntQuad last) {
    first >>= 3;
    last >>= 3;
    first[1] = MAX(first[1], 0);
    EACH_PLACE(place, first, last)
    if (solids_brick(solids, place))
        return true;
    return false;
}

Quad solids_slide(const Solids *solids, IntQuad corner, IntQuad cell, Quad place) {
    if (solids_hold(solids, corner + cell))
        return quad_from_ints(cell);
    for (;;) {
        Quad way = place - quad_from_ints(cell);
        int axis = fabsf(way[1]) > fabsf(way[0]);
        axis = fabsf(way[2]) > fabsf(way[axis]) ? 2 : axis;
        if (fabsf(way[axis]) <= 0.5F)
            break;
        IntQuad next = brick_beside(cell, 2 * axis + (way[axis] > 0));
        if (solids_hold(solids, corner + next))
            place[axis] = (float)cell[axis];
        else
            cell = next;
    }
    // Reading a solid's emptiness would eat the smoke beside it.
    for (int axis = 0; axis < 3; axis++)
        if (solids_hold(solids,
                        corner + brick_beside(cell, 2 * axis + (place[axis] > (float)cell[axis]))))
            place[axis] = (float)cell[axis];
    return place;
}
