// The fields of an entry under a gas's `sources:`.
#pragma once

#include "load/binding/field.h"
#include "scene/gas.h"

extern const Table gas_source_table;

// Roughly how wide it ever gets; 0 for a point.
float gas_source_width(const GasSource *source);
