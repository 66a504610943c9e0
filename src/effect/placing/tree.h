// A scene and all the effects within it. An effect that is placed from two places has two nodes.
#pragma once

#include "effect/placing/timeline.h"
#include "effect/shapes.h"

typedef struct EffectNode EffectNode;
struct EffectNode {
    int index; // in the tree
    int depth;
    const EffectNode *holder; // these two are NULL for the outermost scene
    const Effect *effect;
    const Scene *scene;
    char *prefix;       // of its elements' names, as "camp.left."
    EffectNode **inner; // for each of the scene's effects

    float hue; // these three include its holders'
    int order;
    bool has_keyed_clock;

    bool moves;      // within its holder
    double period;   // of its elements
    double lasts;    // see effect_lasts
    double fades;    // see scene_fades
    double leads;    // how long before its own time 0 it sets off something that happens once
    bool is_in_loop; // its time 0 is the start of a loop: its own, or a holder's
    Timeline effect_clock, scene_clock;
    ShapeSampler *scatter; // or NULL
};

// Its scene's own `time_scale`.
static inline double node_time_scale(const EffectNode *node) {
    return value_number_at(&node->scene->clock.scale, 0);
}

// EffectNodes, each after its holder. The array frees them.
GPtrArray *effect_tree_new(const Scene *scene);

// How a node's motion reaches the particles of one of its emitters.
typedef struct {
    bool is_attached; // by the emitter itself or its ancestor, and so to every effect
    bool is_carried;  // something moves that the living are attached to
    bool drifts;      // something moves that only their births follow
} Carrying;

Carrying carrying_of(const EffectNode *node, const Emitter *emitter);
