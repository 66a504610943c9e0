// One stream of one emitter's births, with the chain of parents whose events cause them.
#pragma once

#include "effect/births/schedule.h"
#include "render/particles/emitter_setup.h"

// Mirrors the Feedback block in particles/path.glsl.
typedef struct {
    uint32_t split, unsettled, overrun;
} Feedback;

// What a scene's spawners work with.
typedef struct {
    Gpu *gpu;
    Emitters *emitters;
    Lightning *lightning;
    RateIntegrals *integrals;
    Buffer feedback;
    Buffer wishes, pieces;  // see particles/particles.comp
    GPtrArray *run_buffers; // one for each depth of the chains, as they are worked through in turn
} Spawning;

typedef struct Spawner Spawner;

void spawning_init(Spawning *spawning, Gpu *gpu, Emitters *emitters, Lightning *lightning);
void spawning_clear(Spawning *spawning);

// Every Spawner of an emitter; the array frees them.
GPtrArray *spawners_of(Spawning *spawning, const Emitter *emitter);

// Particles that are ready to be evaluated, one an invocation. Some are dead or never born.
typedef struct {
    Spawner *spawner;
    const Buffer *runs;
    int run_length;
    int first, count; // in `runs`
    int64_t total;    // how far apart the spawner's ordinals lie in this frame
    double oldest;    // none of them was born longer ago
} Births;

typedef void (*BirthsConsumer)(Spawning *spawning, const Births *births, void *data);

// Hands over, in bounded parts, the particles that the frame's shutter may see.
void spawner_visit(Spawning *spawning, Spawner *spawner, BirthsConsumer consume, void *data);

Births births_part(const Births *births, int first, int most);

// Puts `program` in use with what particles/spawn.glsl and path.glsl need for these births.
void births_bind(Spawning *spawning, const Births *births, Program *program);

// Reads and resets what the last dispatch reported.
Feedback spawning_take_feedback(Spawning *spawning, const Emitter *emitter);
