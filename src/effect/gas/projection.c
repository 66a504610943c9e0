#include "effect/gas/projection.h"

#include "effect/gas/advection.h"

// What the shortest piece of a step can carry. It keeps any blast finite.
static const float GREATEST_SPEED = MOST_TRAVEL * STEP_TICKS;

INLINED IntLanes row_bits(int bits) {
    return ((IntLanes){1, 2, 4, 8, 16, 32, 64, 128} & bits) != 0;
}

// How each cell of a brick couples with a free neighbour.
INLINED void fill_couplings(Plane *plane, const SolidBrick *solid, bool is_in_use) {
    IntLanes coupling = (IntLanes){0} + (is_in_use ? FACE_OPEN : FACE_OUTLINE);
    for (int row = 0; row < BRICK_ROWS; row++)
        plane->rows[row] = (Lanes)(coupling & ~row_bits(solid ? solid->rows[row] : 0));
}

void projection_prepare(const Solids *solids, IntQuad place, Plane planes[QUANTITIES]) {
    const SolidBrick *solid = solids_brick(solids, place);
    for (int i = 0; solid && i < BRICK_CELLS; i++) {
        if (!(solid->rows[i / 8] >> i % 8 & 1))
            continue;
        for (int quantity = 0; quantity < QUANTITIES; quantity++)
            planes[quantity].rows[i / 8][i % 8] =
                quantity < 3 && solid->velocities ? solid->velocities[i].raw[quantity] : 0;
    }
}

INLINED void find_faces(const Projector *projection, int slot) {
    const BrickLinks *links = &projection->bricks->links[slot];
    const SolidBrick *solid = solids_brick(projection->solids, links->place);
    Plane couplings[SIDES + 1];
    fill_couplings(&couplings[SIDES], solid, true);
    Stencil stencil = {.own = couplings[SIDES].rows};
    for (int side = 0; side < SIDES; side++) {
        const SolidBrick *other =
            solids_brick(projection->solids, brick_beside(links->place, side));
        bool is_alike = !solid && !other && links->neighbours[side];
        if (!is_alike)
            fill_couplings(&couplings[side], other, links->neighbours[side]);
        stencil.beside[side] = couplings[is_alike ? SIDES : side].rows;
    }
    for (int row = 0; row < BRICK_ROWS; row++) {
        IntLanes faces = {0};
#pragma GCC unroll 6
        for (int side = 0; side < SIDES; side++)
            faces |= (IntLanes)stencil_read(&stencil, row, side) << FACE_BITS * side;
        projection->pressure[slot].faces.rows[row] =
            (Lanes)(faces & ((IntLanes)stencil.own[row] != 0));
    }
}

INLINED Lanes coupling_of(Lanes faces, int side) {
    return lanes_from_ints(face_of(faces, side)) * (1.0F / FACE_OPEN);
}

// The mean of the two cells'; a solid's own; or, at the outline, the inner cell's.
INLINED Lanes face_velocity(const Stencil *velocity, int row, int side, Lanes coupling) {
    return LERP(stencil_read(velocity, row, side), velocity->own[row], coupling * 0.5F);
}

INLINED Stencil velocity_stencil(const Projector *projection, int slot, int axis) {
    return stencil_of(projection->bricks, slot, projection->motion->planes + axis, MOTION_STRIDE);
}

WIDE void projection_measure(const Projector *projection, int slot, const Plane *swelling) {
    find_faces(projection, slot);
    PressureBrick *brick = &projection->pressure[slot];
    const Stencil velocity[] = {velocity_stencil(projection, slot, 0),
                                velocity_stencil(projection, slot, 1),
                                velocity_stencil(projection, slot, 2)};
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes faces = brick->faces.rows[row];
        Lanes divergence = -swelling->rows[row];
#pragma GCC unroll 6
        for (int side = 0; side < SIDES; side++) {
            Lanes flow = face_velocity(&velocity[side / 2], row, side, coupling_of(faces, side));
            divergence += side % 2 ? flow : -flow;
        }
        IntLanes is_free = (IntLanes)faces != 0;
        brick->divergence.rows[row] = lanes_choose(is_free, divergence, (Lanes){0});
        // The last step's pressure, carried along, is a good first guess.
        brick->pressure.rows[row] =
            projection->motion[slot].planes[PRESSURE].rows[row] * projection->time;
    }
}

WIDE void projection_apply(const Projector *projection, int slot, Plane result[PRESSURE + 1]) {
    const PressureBrick *brick = &projection->pressure[slot];
    Stencil pressure =
        stencil_of(projection->bricks, slot, &projection->pressure->pressure, PRESSURE_STRIDE);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        Stencil velocity = velocity_stencil(projection, slot, axis);
        for (int row = 0; row < BRICK_ROWS; row++) {
            Lanes faces = brick->faces.rows[row];
            Lanes low = coupling_of(faces, 2 * axis);
            Lanes high = coupling_of(faces, 2 * axis + 1);
            Lanes push = low * (stencil_read(&pressure, row, 2 * axis) - pressure.own[row]) +
                         high * (pressure.own[row] - stencil_read(&pressure, row, 2 * axis + 1));
            // Beside a wall, half a push would leave some of the flow into it.
            Lanes of_faces = (face_velocity(&velocity, row, 2 * axis, low) +
                              face_velocity(&velocity, row, 2 * axis + 1, high)) *
                             0.5F;
            Lanes own = lanes_choose((low * high == 0) & ((IntLanes)faces != 0), of_faces,
                                     velocity.own[row]);
            result[axis].rows[row] =
                lanes_clamp(own + push * 0.5F, -GREATEST_SPEED, GREATEST_SPEED);
        }
    }
    // Gas that swells in a sealed room would raise its pressure for ever.
    float most_pressure = GREATEST_SPEED * MOST_GAS_CELLS;
    for (int row = 0; row < BRICK_ROWS; row++)
        result[PRESSURE].rows[row] =
            lanes_clamp(pressure.own[row] * (1 / projection->time), -most_pressure, most_pressure);
}
