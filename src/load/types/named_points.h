// Looks up the points under `points`, which may name each other in any order.
#pragma once

#include "load/binding/loader.h"

// NULL if there is no such point. One that holds a mistake is absent.
const Value *find_point(Loader *loader, const Node *name);
