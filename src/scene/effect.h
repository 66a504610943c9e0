// One entry under `effects:`: another scene's elements, placed in the scene that holds them.
// Keys and `start` are on the holder's clock. Ranges and picks are drawn once for each copy.
#pragma once

#include "scene/emitter.h"

typedef struct Scene Scene;

// From the time outside to the time inside.
typedef struct {
    Value scale; // constant or, for an effect, drawn for each copy; unused if there are `keys`
    Value keys;  // absent or keyed; an effect's count from its `start`. Held outside them
} Clock;

// What an effect's `scale` counts as while its keys are at 0.
#define LEAST_EFFECT_SCALE 1e-9F

typedef struct Effect Effect;
struct Effect {
    const char *name;
    const Scene *scene; // with `set` and `seed` applied; effects may share one
    int64_t seed;       // as written; the one that counts is the scene's

    Value position, rotation;
    Value scale; // one number; only keys reach 0
    bool attach;
    Value start; // not keyed
    Clock clock;
    double duration; // of its births, on its own clock; INFINITY for no end
    float hue;       // degrees
    Value intensity;
    int order; // added to its elements'

    // There are `copies` of it, scattered in `shape`, at each of `places` (or at the origin), or
    // else at each event. `position` is added to all of them.
    const Value *places; // each constant or keyed
    int place_count;
    int copies;
    Shape shape;

    // The parent is an element of the holder, or of the effects in `parent_path`, outermost first.
    const char *parent_name;
    const Effect *const *parent_path;
    int parent_depth;
    const Emitter *parent;
    const Bolt *parent_bolt;
    Trigger trigger; // none, birth, bounce, death or impact
};
