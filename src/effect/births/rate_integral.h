// The running count of particles under a rate that changes with time, and its inverse.
#pragma once

#include "scene/scene.h"

typedef struct Tally Tally;

// Owns a scene's tallies, so that emitters with the same keys share one.
typedef GHashTable Tallies;
Tallies *tallies_new(void);

// Of an emitter's `rate`, or of the units that it travels.
// In a looping scene the rate's first period repeats.
const Tally *tally_of_rate(Tallies *tallies, const Scene *scene, const Emitter *emitter);
const Tally *tally_of_distance(Tallies *tallies, const Scene *scene, const Emitter *emitter);

// Counted from an arbitrary zero.
double tally_at(const Tally *tally, double time);

// The last time at which the count is still at most `count`; INFINITY if it never passes it.
double tally_time_of(const Tally *tally, double count);

double tally_greatest_rate(const Tally *tally);
