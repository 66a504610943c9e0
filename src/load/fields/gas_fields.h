// The fields of an entry under `gas:`.
#pragma once

#include "load/binding/field.h"

extern const Table gas_table;
