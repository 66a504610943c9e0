// Carries a snapshot along its own flow. Each cell is traced back by the midpoint rule, and takes
// a cubic's value there (Fedkiw, Stam and Jensen, "Visual Simulation of Smoke", 2001). Amounts are
// kept between those of the eight nearest cells. That blurs less than MacCormack's method, needs
// no second grid, and holds however far the gas goes in a step.
#pragma once

#include "effect/gas/snapshot.h"
#include "effect/gas/solids.h"

enum { MOST_TRAVEL = 14 }; // cells along an axis, at once

INLINED Quad within_travel(Quad travel) {
    return quad_min(quad_max(travel, (Quad){0} - MOST_TRAVEL), (Quad){0} + MOST_TRAVEL);
}

typedef struct {
    Plane *planes;  // for all the quantities
    Lanes *offsets; // for the coarse cells; or NULL
    // Gives the heat's fourth power. Light rises that steeply, so means of the heat itself would
    // dim a fire.
    bool raises_heat;
} Carried;

// What the brick at a place holds after a time, which may be negative. `solids` may be NULL.
void advect_brick(const Snapshot *snapshot, const Solids *solids, IntQuad place, float time,
                  Carried result);
