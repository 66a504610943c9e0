// When a simulation's steps are. Step 0 is the first that holds anything.
//
// A loop is simulated from some seconds before its period. Towards the period's end, each step is
// drawn a little more towards the one a period earlier, until they are the same.
#pragma once

#include "effect/gas/noise.h"
#include "effect/placing/copy.h"

typedef struct {
    double origin, step;  // seconds
    int period;           // in steps; 0 without a loop
    bool is_closed;       // it has a period, and comes back to its start after it
    int first;            // the step at which a loop's period begins
    int joining;          // the steps that are drawn towards earlier ones
    int cycle, resets;    // there are this many resets of coordinates in this many steps
    const Value *renewal; // if it has keys, which then take the place of those two
} Lattice;

// A loop whose births begin or end has sources that repeat, but is not closed.
Lattice lattice_of(const Take *take, const Gas *gas);

// In steps. A closed loop's is within its period.
double lattice_place(const Lattice *lattice, double time);

// The time that leads up to a step; in a loop, within the period.
Interval lattice_interval(const Lattice *lattice, int number);

// How far a step is drawn towards the one a period earlier, from 0 to 1.
float lattice_pull(const Lattice *lattice, int number);

// Of a pattern that changes `speed` times a second.
NoiseTime lattice_noise(const Lattice *lattice, double place, uint32_t key, float speed);

// The two sets of coordinates are reset in turn.
typedef struct {
    int latest;    // the set that was reset last
    bool is_reset; // at this very step
    float share;   // of the way to the next reset
    int counts[2];
} ResetTurn;

ResetTurn lattice_resets(const Lattice *lattice, double place);
