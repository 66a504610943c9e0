#include "effect/gas/solids.h"

#include "effect/set/triangle.h"

// A surface on the border of two cells takes the lower, however it was rounded.
static const double NUDGE = 1.0 / 97;

// Velocities are rounded to this, for the same reason, and kept below the greatest.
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

static bool is_solid(const Solids *solids, IntQuad cell) {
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
    brick->velocities[(cell[0] & 7) + 8 * row_of(cell)] = velocity;
}

// A triangle, seen along the axis that it faces most.
typedef struct {
    double corners[3][3], normal[3];
    int across[2], along;
} FacedTriangle;

// Whether its outline touches the square round a point.
static bool touches_column(const FacedTriangle *facing, double u, double v) {
    double sign = facing->normal[facing->along] < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const double *from = facing->corners[i];
        const double *to = facing->corners[(i + 1) % 3];
        double du = to[facing->across[0]] - from[facing->across[0]];
        double dv = to[facing->across[1]] - from[facing->across[1]];
        double inside = du * (v - from[facing->across[1]]) - dv * (u - from[facing->across[0]]);
        if (sign * inside + (fabs(du) + fabs(dv)) / 2 < 0)
            return false;
    }
    return true;
}

void solids_add_triangle(Solids *solids, const Vec3d corners[3], const Vec3d *velocities) {
    Vec3d normal = triangle_normal(corners);
    FacedTriangle facing = {.normal = {normal.x, normal.y, normal.z}};
    for (int i = 0; i < 3; i++)
        memcpy(facing.corners[i],
               (double[]){corners[i].x - NUDGE, corners[i].y - NUDGE, corners[i].z - NUDGE},
               sizeof facing.corners[i]);
    IntQuad first = {0};
    IntQuad last = {0};
    for (int axis = 0; axis < 3; axis++) {
        const double(*at)[3] = (const double(*)[3])facing.corners;
        double least = fmax(floor(fmin(fmin(at[0][axis], at[1][axis]), at[2][axis])), -1);
        double most = fmin(floor(fmax(fmax(at[0][axis], at[1][axis]), at[2][axis])),
                           (solids->size[axis] - 2) * GAS_BRICK);
        if (least > most)
            return;
        first[axis] = (int)least;
        last[axis] = (int)most;
        if (fabs(facing.normal[axis]) > fabs(facing.normal[facing.along]))
            facing.along = axis;
    }
    int w = facing.along;
    int u = facing.across[0] = (w + 1) % 3;
    int v = facing.across[1] = (w + 2) % 3;
    if (!(fabs(facing.normal[w]) > 0) || isinf(facing.normal[w]))
        return;
    double slopes[] = {-facing.normal[u] / facing.normal[w], -facing.normal[v] / facing.normal[w]};
    double spread = (fabs(slopes[0]) + fabs(slopes[1])) / 2;
    const double *anchor = facing.corners[0];
    IntQuad last_column = last;
    last_column[w] = first[w];
    EACH_PLACE(column, first, last_column) {
        if (!touches_column(&facing, column[u] + 0.5, column[v] + 0.5))
            continue;
        double depth = anchor[w] + slopes[0] * (column[u] + 0.5 - anchor[u]) +
                       slopes[1] * (column[v] + 0.5 - anchor[v]);
        IntQuad cell = column;
        for (cell[w] = (int)fmin(fmax(floor(depth - spread), first[w]), last[w] + 1);
             cell[w] <= last[w] && cell[w] <= depth + spread; cell[w]++) {
            SolidBrick *brick = take_cell(solids, cell);
            if (velocities)
                set_velocity(brick, cell, corners, velocities);
        }
    }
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
        while (cell[1] < BOTTOM_FADE && !is_solid(solids, cell))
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
    if (is_solid(solids, corner + cell))
        return quad_from_ints(cell);
    for (;;) {
        Quad way = place - quad_from_ints(cell);
        int axis = fabsf(way[1]) > fabsf(way[0]);
        axis = fabsf(way[2]) > fabsf(way[axis]) ? 2 : axis;
        if (fabsf(way[axis]) <= 0.5F)
            break;
        IntQuad next = brick_beside(cell, 2 * axis + (way[axis] > 0));
        if (is_solid(solids, corner + next))
            place[axis] = (float)cell[axis];
        else
            cell = next;
    }
    // Reading a solid's emptiness would eat the smoke beside it.
    for (int axis = 0; axis < 3; axis++)
        if (is_solid(solids,
                     corner + brick_beside(cell, 2 * axis + (place[axis] > (float)cell[axis]))))
            place[axis] = (float)cell[axis];
    return place;
}
