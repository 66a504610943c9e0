// Keeps the states of particles that have forces from frame to frame, for each copy. They only
// save time: see particles/settle.glsl.
#pragma once

#include "render/particles/spawner.h"

typedef struct {
    uint64_t copy_id;
    int last_frame;
    Store states;
    int mask;          // one less than their number
    GArray *last_runs; // to carry the ordinals on
    uint32_t first_ordinal;
} KeptStates;

// For Spawner.kept.
GHashTable *kept_states_new(void);
KeptStates *kept_states_of(const Spawning *spawning, Spawner *spawner, const Copy *copy);

// Runs slide forwards from frame to frame, so a run keeps its ordinal, and with it its states.
uint32_t stepping_first_ordinal(const Spawning *spawning, Spawner *spawner, const Copy *copy,
                                GArray *runs);

// Fails the frame if the oldest of them needs too many steps of this length.
bool stepping_can_reach(Spawning *spawning, const Births *births, double step);

// Steps them up to what the visit needs.
void stepping_settle(Spawning *spawning, const Births *births, const Visit *visit);
