// What the set and the particles keep from a gas.
#pragma once

#include "render/gas/seen_gas.h"
#include "render/gas/volume.h"

// Dims the volume's `sun`.
void gas_shade_sun(GasVolume *volume, const Stage *stage, const SeenGas *seen);

// The shares of the thrown light that get past the set, over the whole volume. The caller frees the
// values, which are NULL if nothing is in the way.
Voxels gas_flash_shade(const GasVolume *volume, const Stage *stage, const SeenGas *seen);
