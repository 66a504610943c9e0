// The light that reaches each cell of a gas.
#pragma once

#include "effect/lights.h"
#include "render/gas/volume.h"
#include "render/light/voxels.h"

// Fills `sun`, for each fine cell, with the fourth root of the share of the light from one
// direction that arrives there. That root varies evenly enough to interpolate.
void gas_shadow(const GasVolume *volume, vec3s towards, float *sun);

typedef struct {
    vec3s ambient;
    float glow;      // scales that of its own fire
    GArray *flashes; // FlashLights in the fine grid, which may get merged; or NULL
    Voxels past_set; // the shares of those that arrive, over the whole grid; or no values
} SoftLights;

// Fills the colour of `soft_light`, and `exposure`. It spoils `sun`.
void gas_light_softly(GasVolume *volume, SoftLights lights);
