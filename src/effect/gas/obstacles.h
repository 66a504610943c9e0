// The holdouts and the floor, as solid cells.
#pragma once

#include "effect/gas/driver.h"

// As a step ends, with the velocities that led there. The caller releases them.
Solids *obstacles_at(Driver *driver, int number);
