// The blocks that nest in an emitter.
#pragma once

#include "load/binding/field.h"

extern const Table shape_table, orbit_table, turbulence_table, floor_table, force_table;
extern const Table twinkle_table, flipbook_table;
