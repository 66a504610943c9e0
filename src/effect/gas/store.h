// The snapshots that a process keeps in memory, up to a fixed size. Any thread may use it.
#pragma once

#include "effect/gas/snapshot.h"

// The result of a step, or of its first pieces.
typedef struct {
    Digest step;
    int32_t ticks; // as in its header
} SnapshotName;

// NULL if it is not there. The caller releases it.
const Snapshot *store_find(SnapshotName name);

// `number` is its step's. Round numbers are kept for longer, so that time can run backwards.
// `wanted` is the step that the caller is on its way to. Of a long way little is kept, or it would
// push out what other copies need in the next frame.
void store_keep(int number, int wanted, const Snapshot *snapshot);

// Puts back one that the caller has held on to. It may be NULL.
void store_restore(const Snapshot *snapshot);

// Drops snapshots until this many bytes more would fit, but never the one that was used last.
void store_make_room(size_t bytes);

static inline SnapshotName snapshot_name(const Snapshot *snapshot) {
    return snapshot ? (SnapshotName){snapshot->step, snapshot->header.ticks} : (SnapshotName){0};
}

void store_empty(void);
