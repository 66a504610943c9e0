// The set's shadow in a gas.
#pragma once

#include "render/gas/seen_gas.h"
#include "render/gas/volume.h"

// Dims the volume's `sun`.
void gas_shade(GasVolume *volume, const Stage *stage, const SeenGas *seen);
