// Turns snapshots into the plain arrays that others read.
#pragma once

#include "effect/gas/simulation.h"

// The arrays lie in `room`. It leaves the coordinates' weights and resets alone.
void unpack_state(const Gas *gas, const Lattice *lattice, const Bracket *bracket, Room *room,
                  GasState *state);

// It leaves the wind alone. `snapshot` may be NULL.
void unpack_flow(const Gas *gas, const Lattice *lattice, const Snapshot *snapshot, Room *room,
                 GasFlow *flow);
