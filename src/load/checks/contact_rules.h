// The rules for elements that meet the set or ride a gas.
#pragma once

#include "load/binding/block.h"

void finish_contact(Block *block, Emitter *emitter);

// Finds the gases that a scene's emitters ride. Their parents and the gases' sources must be
// linked.
void link_rides(Loader *loader, const Scene *scene);

// Whether the holdouts that a scene's elements ask for are in the outermost scene.
void check_holdout_choices(Loader *loader, const Scene *scene);
