// An emitter's `flare`.
#pragma once

#include "load/binding/field.h"

extern const Table flare_table;
