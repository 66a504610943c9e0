// A lit GasVolume as the textures that gas/medium.glsl reads.
#pragma once

#include "gpu/buffer.h"
#include "render/gas/volume.h"

typedef struct {
    Texture fine, soft_light, offsets[2], velocity, noise;
    Buffer clearance, fire;
} GasGrids;

// Starts zeroed.
void gas_grids_upload(Gpu *gpu, GasGrids *grids, const GasVolume *volume);
void gas_grids_clear(GasGrids *grids);

void gas_grids_bind(const GasGrids *grids);
