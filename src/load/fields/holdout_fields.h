// One entry under `holdouts:`.
#pragma once

#include "load/binding/field.h"

extern const Table holdout_table;
