// What happens to the gas where it stands: burning, cooling, fading, and the forces on it.
#pragma once

#include "effect/gas/drive.h"
#include "effect/gas/snapshot.h"

// Adds what the burning swells it by to the plane SWELLING.
void gas_burn(const Conditions *conditions, float time, Plane planes[QUANTITIES]);

// Buoyancy, weight, drag and turbulence. `gust` is how much the wind has changed.
void gas_push(const Conditions *conditions, IntQuad place, float time, vec3s gust,
              Plane planes[QUANTITIES]);

// How fast fuel burns, as a share of its fastest. That is where it is thin, and so meets air.
INLINED Lanes flame_of(Lanes fuel) {
    Lanes lean = lanes_min(fuel * 5, lanes_of(1));
    Lanes rich = lanes_clamp(fuel * 2 - 0.4F, 0, 1);
    return lean * (2 - lean) * (1 - 0.8F * rich * rich * (3 - 2 * rich));
}

// From 0 in clear air to 1 where there is gas to stir. `amounts` begins with the smoke.
INLINED Lanes presence_of(const Plane *amounts, int row) {
    Lanes matter = amounts[0].rows[row] + amounts[FUEL - SMOKE].rows[row];
    return lanes_min(matter * 6 + amounts[HEAT - SMOKE].rows[row] * 12, lanes_of(1));
}
