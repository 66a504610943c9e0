// The running count of particles under a rate that changes with time, and its inverse.
#pragma once

#include "effect/placing/copy.h"

typedef struct RateIntegral RateIntegral;

// Owns a scene's integrals, so that emitters with the same keys share one.
typedef GHashTable RateIntegrals;
RateIntegrals *rate_integrals_new(void);

// Of an emitter's `rate`, or of the units that it travels.
// In a looping scene the rate's first period repeats.
const RateIntegral *integral_of_rate(RateIntegrals *integrals, const Scene *scene,
                                     const Emitter *emitter);
const RateIntegral *integral_of_distance(RateIntegrals *integrals, const Scene *scene,
                                         const Emitter *emitter);

// The same where an effect that moves adds to the travel. It holds up to the time `until`.
const RateIntegral *integral_of_carried_distance(RateIntegrals *integrals, const Copy *copy,
                                                 const Emitter *emitter, double until);

// Where its particles are born, on the whole.
vec3s emitter_middle_at(const Emitter *emitter, double time);

// Counted from an arbitrary zero.
double integral_at(const RateIntegral *integral, double time);

// The last time at which the count is still at most `count`; INFINITY if it never passes it.
double integral_time_of(const RateIntegral *integral, double count);

double integral_greatest_rate(const RateIntegral *integral);
