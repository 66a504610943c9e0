// Gives the kernels what only the CPU can find: the paths of particles that collide or ride a gas,
// and where on an animated shape each is born. Both follow the runs in their store.
#pragma once

#include "render/particles/spawner.h"

Tracing *tracing_new(void);
void tracing_free(Tracing *tracing);
void tracing_begin_frame(Tracing *tracing);

// How many particles tracing_extend may be given at once.
int tracing_most_at_once(const EmitterSetup *setup, const Visit *visit);

// The same births in a store that has the rest. It lasts until the next call for a spawner of the
// same depth.
Births tracing_extend(Spawning *spawning, const Births *births, const Visit *visit);
