// What a scene names for later use: points, and kinds of particle.
#pragma once

#include "load/binding/field.h"

extern const FieldType type_points, type_kinds;
extern const Field point_field; // one entry under `points:`

// The emitter table's `inherit`.
bool inherit_kind(Block *block);
