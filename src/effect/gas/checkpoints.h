// Snapshots of whole steps as files in the settings' folder, which many processes may share.
#pragma once

#include "effect/gas/snapshot.h"

// NULL unless the file is there, whole, and of that step on a grid of `size` bricks.
Snapshot *checkpoint_read(Digest step, IntQuad size);

// Then removes those used longest ago, if the folder is too full. A failure only warns, once.
void checkpoint_write(const Snapshot *snapshot);
