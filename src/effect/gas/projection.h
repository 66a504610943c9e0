// The three passes round the pressure solve. Each must be done for all bricks before the next.
#pragma once

#include "effect/gas/pressure.h"
#include "effect/gas/solids.h"

// The velocity, and the last step's pressure as a first guess.
typedef struct {
    Plane planes[PRESSURE + 1];
} MotionBrick;

enum { MOTION_STRIDE = sizeof(MotionBrick) / sizeof(Plane) };

typedef struct {
    const Bricks *bricks;
    const Solids *solids;
    MotionBrick *motion; // both by slot, with zeros in slot 0
    PressureBrick *pressure;
    float time;
} Projector;

// Empties the solid cells, and gives them their velocities.
void projection_prepare(const Solids *solids, IntQuad place, Plane planes[QUANTITIES]);

// Works out the faces, and the divergence less what the gas should swell by.
void projection_measure(const Projector *projection, int slot, const Plane *swelling);

// Gives the velocity with the pressure's push, and the pressure.
void projection_apply(const Projector *projection, int slot, Plane result[PRESSURE + 1]);
