// The snapshots that a process keeps in memory, up to a fixed size. Any thread may use it.
#pragma once

#include "effect/gas/digest.h"
#include "effect/gas/snapshot.h"

// The result of a step, or of its first pieces.
typedef struct {
    Digest step;
    int32_t ticks; // as in its header
} SnapshotName;

// NULL if it is not there. The caller releases it.
const Snapshot *store_find(SnapshotName name);

// `number` is its step's. Round numbers are kept for longer, so that time can run backwards.
void store_keep(SnapshotName name, int number, const Snapshot *snapshot);

void store_empty(void);
