// The rules of a gas that need the rest of the scene.
#pragma once

#include "load/checks/reach.h"

// Finds the emitters that its sources name.
void link_gas_sources(Loader *loader, const Scene *scene, const Gas *gas);

// Refuses a simulation that would have too many steps or particles.
void check_gas_budget(Loader *loader, const Reach *reach);
