// Lists the copies of every effect that a frame may show.
#pragma once

#include "effect/lightning/lightning.h"
#include "effect/placing/copy.h"

// Something that sets off a copy.
typedef struct {
    double time; // on the clock of the copy in which it happens
    vec3s place; // in that copy's space, as that stands at the frame's time
    uint32_t key;
} CopyEvent;

// Appends the CopyEvents that the particles of `effect->parent` give within a window.
typedef void (*EventFinder)(void *context, const Copy *copy, const Effect *effect, Interval window,
                            GArray *events);

typedef struct {
    GPtrArray *tree;
    Lightning *lightning;
    EventFinder find_events; // or NULL, to leave out what particles set off
    void *context;

    double time;       // the frame's
    GPtrArray *all;    // owns them
    GPtrArray **shown; // for each node, by its index
} Copies;

void copies_init(Copies *copies, const Scene *scene, Lightning *lightning, EventFinder find_events,
                 void *context);
void copies_clear(Copies *copies);

// The last frame's copies are freed. Returns false, having given up, if there are far too many.
bool copies_list(Copies *copies, double frame_time);

static inline const GPtrArray *copies_of(const Copies *copies, const EffectNode *node) {
    return copies->shown[node->index];
}
