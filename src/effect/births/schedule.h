// Which particles an emitter gives birth to in a span of time, worked out in double precision.
#pragma once

#include "effect/births/rate_integral.h"
#include "effect/lightning/lightning.h"

// An emitter's ways of spawning number their particles apart, so each leaves the others be.
// Changing a number here changes users' pictures.
typedef enum { STREAM_RATE = 0, STREAM_BURST = 1, STREAM_DISTANCE = 2, STREAM_COUNT } Stream;

bool emitter_has_stream(const Emitter *emitter, Stream stream);
uint32_t stream_key(int64_t seed, const Emitter *emitter, Stream stream);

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
typedef struct {
    const Emitter *emitter;
    Stream stream;
    const Copy *copy;
    Interval births; // the copy's, or less
    double longest_life;
    Lightning *lightning;
    RateIntegrals *integrals;
} BirthSource;

// Appends the BirthRuns that hold all births from `from` to `to`, oldest first.
// Returns a length that no run passes; or 0, having given up, if they hold over `most` particles.
int schedule_runs(const BirthSource *source, double from, double to, double most, GArray *runs);
