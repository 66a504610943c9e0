// Refuses lightning that would ask too much of one frame.
#pragma once

#include "load/checks/reach.h"

typedef struct {
    double flashes, segments;
    double pairs; // of segments in one breakdown, which is what its growth costs
} BoltCost;

// `of_effects` has the cost of each of the scene's effects, with all its copies. Returns the most
// that a frame of the scene costs, or nothing once that is refused.
BoltCost check_bolt_budget(Loader *loader, const Reach *reach, const BoltCost *of_effects);
