// Births that follow the events in other particles' lives, and copies of effects that do.
#pragma once

#include "effect/placing/copies.h"
#include "render/particles/spawner.h"

void sub_emitter_follow(Spawning *spawning, Spawner *child, const Visit *visit);

// An EventFinder, whose context is the Spawning.
void sub_emitter_find_events(void *context, const Copy *copy, const Effect *effect, Interval window,
                             GArray *events);
