// The forms of a Value: a constant, a range, picks, keys or the name of a point.
#pragma once

#include "load/binding/loader.h"

extern const char *const key_paths[]; // straight, smooth

// A number within the field's range.
bool read_number(Loader *loader, const Field *field, const Node *node, double *number);

// The `bind` of every type that has a `read`.
bool bind_quantity(Loader *loader, const Field *field, const Node *node, void *member);
