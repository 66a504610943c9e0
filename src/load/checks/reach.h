// How much of each scene in a tree a shot reaches, and how much is born there. All are estimates
// from above.
#pragma once

#include "load/binding/loader.h"
#include "scene/span.h"

// What is worked out once, however many parts of the tree ask for it.
typedef struct Estimates Estimates;
Estimates *estimates_new(void);
void estimates_free(Estimates *estimates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimates, estimates_free)

// One scene as a shot sees it. Times and lengths are those of the scene's elements.
typedef struct {
    Estimates *estimates;
    const Scene *scene;
    double from, to;        // the times that the shot's frames show
    double pace;            // the most seconds that pass in one of the frame's
    double frame;           // the most that pass in one frame
    double speed, distance; // at which and over which effects carry it
} Reach;

Reach reach_of_shot(Estimates *estimates, const Scene *scene);

// Of the scene that one of the holder's effects places.
Reach reach_inside(const Reach *holder, const Effect *effect);

// effect_span, worked out once.
Span reach_effect_span(const Reach *holder, const Effect *effect);

// The copies of one of the holder's effects that show within any `seconds`. May be INFINITY.
double copies_within(const Reach *holder, const Effect *effect, double seconds);

// The longest that a particle is alive before the shot ends.
double oldest_age(const Reach *reach, const Emitter *emitter);

// The same from when its birth is due, with the time that a sweep makes it wait and stand.
double oldest_with_sweep(const Reach *reach, const Emitter *emitter);

// The most that a sub-emitter gives in the `seconds` after one event.
double births_an_event(const Reach *reach, const Emitter *emitter, double seconds);

// The most that are born within any `seconds`.
double births_within(const Reach *reach, const Emitter *emitter, double seconds);
