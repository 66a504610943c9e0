// A way round the set, for which no corners are known in advance.
#pragma once

#include "effect/lightning/bolt_route.h"

// Appends vec3s, each in sight of the next, from the origin to the route's nearest target. It adds
// none if there is no way near by. `key` varies the way.
void detour_find(const Route *route, const vec3s *targets, int target_count, uint32_t key,
                 GArray *points);
