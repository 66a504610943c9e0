// The fields of an entry under `effects:`.
#pragma once

#include "load/binding/field.h"

extern const Table effect_table;
extern const FieldType type_preset; // not stored
