// The fields of a gas's `look`.
#pragma once

#include "load/binding/field.h"

extern const Table gas_look_table;
