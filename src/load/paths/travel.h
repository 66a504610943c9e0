// A named point that travels along a path: {along: NAME, progress: SHARE}.
#pragma once

#include "load/binding/loader.h"

extern const Table travel_table;

// Makes an ordinary keyed Value of it, with a key wherever it passes a corner of the path.
bool bind_travel(Loader *loader, const Entry *entry, Value *point);
