// The fields of an entry under `emitters:` or `particles:`.
#pragma once

#include "load/binding/field.h"

extern const Table emitter_table;
