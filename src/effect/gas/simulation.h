// Gets any step of a gas: from memory, or else by simulating from the nearest earlier one in memory
// or in a checkpoint. A step is named by a digest of its drive and of the step before, so whatever
// has the same name has the same bits, whichever thread, copy, scene or process made it.
#pragma once

#include "effect/gas/driver.h"
#include "effect/gas/snapshot.h"

// The snapshots on either side of an instant. `after` is NULL if the instant is that of `before`,
// and both are if there is no gas then, or the job has been stopped.
typedef struct {
    const Snapshot *before, *after;
    float since, until; // in steps
    double place;       // likewise
} Bracket;

// One thread's view of one gas.
typedef struct {
    Driver driver;
    GArray *steps; // the names, as far as they have been needed
    Drive drive;   // the last that was made, as it is usually wanted twice
    int driven;    // its step
    int spent;     // a step from which on nothing is left, or INT_MAX
    int64_t used;  // for its owner

    // It holds on to where it has got, which other gases may push out of the store.
    Bracket bracket;
    const Snapshot *earlier; // the step that a loop's end was last drawn towards
} Simulation;

Simulation *simulation_new(const Surroundings *surroundings, const Copy *copy, const Gas *gas);
void simulation_free(Simulation *simulation);

// `place` is in steps. The result lasts until the next call.
const Bracket *simulation_bracket(Simulation *simulation, double place);
