// The blocks by which an emitter's particles meet the rest of the scene: the set, and a gas.
#pragma once

#include "load/binding/field.h"

extern const Table collide_table, ride_table;
