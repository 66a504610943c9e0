// The set's shadow in a gas, from a map of its own with about a texel for each cell.
#pragma once

#include "render/gas/volume.h"
#include "render/light/sun_map.h"

// Dims the volume's `sun`. `to_eye` is from its fine grid.
void gas_dim_by_set(GasVolume *volume, const SunView *view, mat4s to_eye, bool orthographic);

// Whether the march may read any of a cube of fine cells where there is gas. Its corner and its
// side are even.
bool cube_is_near_gas(const GasVolume *volume, const int first[3], int side);
