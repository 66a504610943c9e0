// The entries under `paths:`, and the fields that name one.
#pragma once

#include "load/binding/field.h"

extern const Table path_table;

// const Path *. After a mistake the member stays NULL.
extern const FieldType type_path_name;

// Counts points against the limit for a whole scene, and reports at the block when it is passed.
bool spend_path_points(Block *block, int count);
