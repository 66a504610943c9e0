// The points of a thrown light at which shadow rays are aimed.
#pragma once

#include "effect/lights.h"
#include "render/scan/lanes.h"

enum { AIM_SETS = 4 };

// Each set is a tetrahedron with the light's own centre and spread. They lie still in the world,
// whose `axes` these are in the light's space.
void flash_aims(const FlashLight *flash, mat3s axes, Triple sets[AIM_SETS]);
