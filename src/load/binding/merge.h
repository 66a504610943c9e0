// Lays one block's written fields over another's, as for an emitter and its kind.
#pragma once

#include "load/binding/loader.h"

// `shape: sphere` as `shape: {type: sphere}`; any other node is returned as it is.
const Node *expand_shorthand(Loader *loader, const Table *table, const Node *node);

// The fields of `over` on top of those of `under`; nested blocks and maps of names merge too.
const Node *merge_blocks(Loader *loader, const Table *table, const Node *under, const Node *over);
