// An emitter's `trail` and `beam`.
#pragma once

#include "load/binding/field.h"

extern const Table trail_table, beam_table;
