// An emitter's `sweep`.
#pragma once

#include "load/binding/field.h"

extern const Table sweep_table;
