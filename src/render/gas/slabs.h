// Cuts the depths that gases take up into slabs.
#pragma once

#include "render/gas/deep_image.h"

// Fills DeepBlock.slabs from GasExtents. No slab is spent on the gaps between gases, unless there
// are more of those than slabs.
void slabs_lay_out(const GArray *extents, vec4s slabs[MOST_SLABS]);
