// One stream of one emitter's births, with the chain of parents whose events cause them.
#pragma once

#include "effect/births/schedule.h"
#include "render/particles/emitter_setup.h"

// Mirrors the Feedback block in particles/path.glsl.
typedef struct {
    uint32_t bent, unsettled, overrun;
} Feedback;

// What a scene's feeds work with.
typedef struct {
    Gpu *gpu;
    Emitters *emitters;
    Lightning *lightning;
    Tallies *tallies;
    Buffer feedback;
    Buffer pieces_wanted, chosen; // see particles/particles.comp
    GPtrArray *run_buffers; // one for each depth of the chains, as they are worked through in turn
} Feeds;

typedef struct Feed Feed;

void feeds_init(Feeds *feeds, Gpu *gpu, Emitters *emitters, Lightning *lightning);
void feeds_clear(Feeds *feeds);

// Every Feed of an emitter; the array frees them.
GPtrArray *feeds_of(Feeds *feeds, const Emitter *emitter);

// Particles that are ready to be evaluated, one an invocation. Some are dead or never born.
typedef struct {
    Feed *feed;
    const Buffer *runs;
    int run_length;
    int first, count; // in `runs`
    int64_t total;    // how far apart the feed's ordinals lie in this frame
    double oldest;    // none of them was born longer ago
} Births;

typedef void (*BirthsConsumer)(Feeds *feeds, const Births *births, void *data);

// Hands over, in bounded parts, the particles that the frame's shutter may see.
void feed_visit(Feeds *feeds, Feed *feed, BirthsConsumer consume, void *data);

Births births_part(const Births *births, int first, int most);

// Puts `program` in use with what particles/spawn.glsl and path.glsl need for these births.
void births_bind(Feeds *feeds, const Births *births, GLuint program);

// Reads and resets what the last dispatch reported.
Feedback feeds_take_feedback(Feeds *feeds, const Emitter *emitter);
