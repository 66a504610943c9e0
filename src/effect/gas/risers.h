// A thin source that lies on a holdout or the floor loses most of its cells to it, and no air can
// flow through it, so it would hardly burn. Short stamps that stand on the surface make up for
// that.
#pragma once

#include "effect/gas/stamps.h"

// The same drive with those stamps too. `lists` is from stamps_by_brick. Clear the result.
Drive drive_with_risers(const Drive *drive, const Bricks *bricks, const GPtrArray *lists);
