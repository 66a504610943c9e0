// The entries under `paths:`, and the fields that name one.
#pragma once

#include "load/binding/field.h"

extern const Table path_table;

// const Path *. After a mistake the member stays NULL.
extern const FieldType type_path_name;
