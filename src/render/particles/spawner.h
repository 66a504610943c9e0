// One stream of one emitter's births, with the chain of parents whose events cause them.
#pragma once

#include "effect/births/schedule.h"
#include "effect/gas/gas.h"
#include "render/particles/kernel.h"

// Twice what a scene is checked against, as a frame past its end may hold more.
static const double MOST_PARTICLES = 2e8;

typedef struct Tracing Tracing;

// What a shot's spawners work with.
typedef struct {
    Gpu *gpu;
    Kernels kernels;
    Lightning *lightning;
    RateIntegrals *integrals;
    Tracing *tracing;
    GasPlayer *gas_player; // for particles that ride; its owner sets it
    double frame_time;
    int frame_count;
    Store records, instances, wishes, pieces, events; // each for one dispatch at a time
    GPtrArray *run_stores; // one for each depth of the chains, as they are worked through in turn
} Spawning;

void spawning_init(Spawning *spawning, Gpu *gpu, Stage *stage, const Emitters *emitters,
                   Lightning *lightning);
void spawning_clear(Spawning *spawning);
void spawning_begin_frame(Spawning *spawning, double time);

typedef struct Spawner Spawner;
struct Spawner {
    const EmitterSetup *setup;
    Stream stream;
    Spawner *parent; // or NULL, if its births follow a schedule
    int depth;
    GHashTable *kept; // see stepping.h; NULL unless it or a descendant is stepped
    int kept_in_frame;
};

// Every Spawner of an emitter; the array frees them.
GPtrArray *spawners_of(Spawning *spawning, const EmitterSetup *setup);

// As particles/spawn.glsl reads it.
typedef struct {
    uint32_t key, first, count, ordinal;
    float age, interval;
    vec2s clock;
    vec4s origin, velocity, tint;
    Placement drift;
} RunTexels;

// Particles that are ready to be evaluated, one an invocation. Some are dead or never born.
typedef struct {
    Spawner *spawner;
    const Copy *copy;
    const Store *runs;
    int run_length;
    int first, count;           // in `runs`
    int64_t total;              // how far apart the spawner's ordinals lie in this frame
    double oldest;              // none of them was born longer ago
    int first_path, first_spot; // see tracing.h
} Births;

Births births_part(const Births *births, int first, int most);

// What the Work of any kernel starts from.
Work births_work(const Births *births);

// Puts a kernel in use for these births, and returns that.
Work births_bind(Spawning *spawning, const Births *births, Kernel kernel, const Traits *traits);

// The ages, at the frame's time, of the moments in particles' lives that matter.
typedef struct {
    double newest, oldest;
} Window;

typedef void (*BirthsConsumer)(Spawning *spawning, const Births *births, void *data);

typedef struct {
    const Copy *copy;
    Interval allowed; // for the births of the first of the line, on the copy's clock
    Window window;
    Window births;     // of the particles that may have such a moment
    double settle_ago; // how long ago the first position is needed, or AT_DEATH
    BirthsConsumer consume;
    void *data;
    bool wants_bounces; // and nothing else of the paths
} Visit;

// Hands over, in bounded parts, a copy's particles that are alive at some time in `seen`, which
// counts from the frame's time.
void spawner_visit(Spawning *spawning, Spawner *spawner, const Copy *copy, Interval seen,
                   BirthsConsumer consume, void *data);

// For sub_emitters.c. `count` is runs times their length, which may be far more than can be
// handled at once.
void spawner_follow(Spawning *spawning, Spawner *spawner, const Visit *visit);
void spawner_hand_over(Spawning *spawning, Births all, int64_t count, const Visit *visit);
void spawner_fail_too_many(Spawning *spawning, const Spawner *spawner);
