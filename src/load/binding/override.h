// --set PATH=VALUE. The nodes along the path are copied, as aliases may share them.
#pragma once

#include "load/binding/loader.h"

// Returns the root with "PATH=VALUE" applied; the tree that was passed is left as it is.
// `table` describes the root, and `rank` orders the override's mistakes among the others.
const Node *apply_override(Loader *loader, const Table *table, const Node *root,
                           const char *assignment, int rank);

// The same for an entry of an effect's `set`, whose key is the path. A map of fields or of names
// changes only those that it holds, unless it is empty.
const Node *apply_entry(Loader *loader, const Table *table, const Node *root, const Entry *entry);
