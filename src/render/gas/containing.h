// Keeps the drawing of a gas on its own side of a thin wall. Filtering would show it up to a cell
// away from where it is, and detail further.
#pragma once

#include "render/gas/volume.h"

// Fills `leeway`.
void gas_contain_detail(GasVolume *volume);

// Lets smoke and flame in one layer of the fine grid fall evenly towards each wall, and below 0
// within it. `halves` has extinction, heat, flame and sun for each cell.
void gas_contain_layer(const GasVolume *volume, int z, uint16_t (*halves)[4]);
