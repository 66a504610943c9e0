// The points of a thrown light at which shadow rays are aimed.
#pragma once

#include "effect/lights.h"
#include "render/scan/lanes.h"

// Those of light_aims.h, spread along the light's line.
void flash_aims(const FlashLight *flash, Triple sets[AIM_SETS]);
