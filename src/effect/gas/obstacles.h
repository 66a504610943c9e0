// The holdouts and the floor in a gas's grid.
#pragma once

#include "effect/gas/driver.h"

// As a step ends, with the velocities that led there. The caller releases them.
Solids *obstacles_at(Driver *driver, int number);

// The holdouts at a place in steps, or NULL if the gas ignores them. It lasts until the next call.
const Walls *obstacles_as_walls(Driver *driver, double place);
