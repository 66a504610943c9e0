// --set PATH=VALUE. The nodes along the path are copied, as aliases may share them.
#pragma once

#include "load/binding/loader.h"

// Returns the root with "PATH=VALUE" applied; the tree that was passed is left as it is.
// `table` describes the root, and `rank` orders the override's mistakes among the others.
const Node *apply_override(Loader *loader, const Table *table, const Node *root,
                           const char *assignment, int rank);
