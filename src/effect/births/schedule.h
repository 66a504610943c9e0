// Which particles an emitter gives birth to in a span of time, worked out in double precision.
#pragma once

#include "effect/births/rate_integral.h"
#include "effect/lightning/lightning.h"

// An emitter's ways of spawning number their particles apart, so each leaves the others be.
// Changing a number here changes users' pictures.
typedef enum { STREAM_RATE = 0, STREAM_BURST = 1, STREAM_DISTANCE = 2, STREAM_COUNT } Stream;

bool emitter_has_stream(const Emitter *emitter, Stream stream);
uint32_t stream_key(const Scene *scene, const Emitter *emitter, Stream stream);

// How many particles a sub-emitter's stream gives for each event, and the seconds between them.
int stream_count_per_event(const Emitter *emitter, Stream stream);
double stream_interval(const Emitter *emitter, Stream stream);

// Particles that are numbered and born evenly. A run is the same whatever span it is found for.
typedef struct {
    uint32_t key, first;
    int count;
    double time, interval;
    vec3s origin; // a place on the parent bolt, else zero
    vec3s tint;   // that bolt's colour
} BirthRun;

// For an emitter that has no parent, or a bolt for one.
typedef struct Schedule Schedule;

// Free it with g_free.
Schedule *schedule_new(const Scene *scene, const Emitter *emitter, Stream stream,
                       double longest_life, Lightning *lightning, RateIntegrals *integrals);

// No run is longer.
int schedule_run_length(const Schedule *schedule);

// Appends the BirthRuns that hold all births from `from` to `to`, oldest first.
// Returns false, having given up, once they hold more than `most` particles.
bool schedule_runs(const Schedule *schedule, double from, double to, double most, GArray *runs);
