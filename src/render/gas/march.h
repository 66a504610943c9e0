// Marches rays through one copy of a gas, into a deep image.
#pragma once

#include "render/gas/grids.h"
#include "render/gas/seen_gas.h"

typedef struct {
    Gpu *gpu;
    Stage *stage;
    DeepImage *image;
    const GasVolume *volume; // lit, and uploaded to
    const GasGrids *grids;
    const Surfaces *set;
    Buffer *block_buffer;
    bool merges; // the image holds another gas already
} March;

void march_gas(const March *march, const SeenGas *seen);
