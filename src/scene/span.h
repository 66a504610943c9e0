// When a scene or an effect shows anything, and what it holds. No time here is ever too short.
#pragma once

#include "scene/scene.h"

// Nothing shows before `begin` or after `end`. With nothing to show, `begin` is the later.
typedef struct {
    double begin, end;
    double last_birth; // of what has no parent
    double lingers;    // the longest that anything shows after such a birth, descendants included
    double fades;      // the same, but for particles that live forever
} Span;

// The longest that anything of it shows after its birth is over: lifetimes down the chain of
// sub-emitters, flashes and nested effects. Particles that live forever do not count.
double scene_fades(const Scene *scene);

// On its elements' clock; INFINITY if it loops or never stops.
double scene_last_birth(const Scene *scene);

// On its elements' clock, as if it did not loop.
Span scene_span_once(const Scene *scene);

// Seconds of the effect's own time after which a copy shows nothing; INFINITY if never.
double effect_lasts(const Effect *effect);

// Of all the effect's copies, on its holder's clock. With a parent, time 0 is the event.
Span effect_span(const Effect *effect);

// On its scene's clock, as if that did not loop.
Span emitter_span(const Emitter *emitter);

bool emitter_lives_forever(const Emitter *emitter);

// Likewise, or else its particles stand for ever once they have landed.
bool emitter_shows_forever(const Emitter *emitter);

// Whether any of its particles hides what is behind it.
static inline bool emitter_covers(const Emitter *emitter) {
    return emitter->blend == BLEND_OVER || emitter->blend == BLEND_OPAQUE ||
           emitter->sweep.hold.present;
}

// How much a sweep adds to a lifetime, from when a birth is due until nothing of it shows.
double emitter_sweep_seconds(const Emitter *emitter);

// An element or an effect: just one of the four is set.
typedef struct {
    const char *name;   // in full, as "camp.left.flames"; it lasts only for the call
    const Scene *scene; // that holds it
    const Emitter *emitter;
    const Bolt *bolt;
    const Gas *gas;
    const Effect *effect;
} ScenePart;

// Visits a scene's emitters, its bolts, its gases, and then each effect followed by all that is
// inside it. An effect is entered once, however many copies it has.
void scene_visit(const Scene *scene, void (*visit)(const ScenePart *part, void *context),
                 void *context);

// Whether any emitter in it, or in its effects, has BLEND_DISTORT.
bool scene_distorts(const Scene *scene);
