// The three passes round the pressure solve. Each must be done for all bricks before the next.
#pragma once

#include "effect/gas/pressure.h"
#include "effect/gas/solids.h"

typedef struct {
    const Bricks *bricks;
    const Solids *solids;
    Plane *planes;    // the quantities of each slot; slot 0 has zeros
    ptrdiff_t stride; // from one slot's planes to the next's
    PressureBrick *pressure;
    float time;
} Projector;

// Empties the solid cells, and works out the faces.
void projection_prepare(const Projector *projection, int slot);

// Finds the divergence, less what the gas should swell by.
void projection_measure(const Projector *projection, int slot);

// Gives all the quantities, with the pressure's push.
void projection_apply(const Projector *projection, int slot, Plane result[QUANTITIES]);
