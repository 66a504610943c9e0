// Flight under a constant acceleration and linear drag, as particles/flight.glsl has it.
#pragma once

#include "effect/set/vec3d.h"

typedef struct {
    Vec3d position, velocity, acceleration;
    double drag;
} Arc;

// After `seconds`, what was there as velocity has gone `first`, and as acceleration `second`.
typedef struct {
    double first, second;
} Coasting;

static inline Coasting coasting_of(double drag, double seconds) {
    double x = drag * seconds;
    double second = 0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120 - x * (1.0 / 720))));
    double first = 1 - x * second;
    if (x >= 0.02) {
        first = (1 - exp(-x)) / x;
        second = (1 - first) / x;
    }
    return (Coasting){first * seconds, second * seconds * seconds};
}

// The acceleration at its start, with the drag.
static inline Vec3d arc_pull(const Arc *arc) {
    return d3_along(arc->acceleration, arc->velocity, -arc->drag);
}

static inline Arc arc_after(const Arc *arc, double seconds) {
    Coasting coasting = coasting_of(arc->drag, seconds);
    return (Arc){d3_along(d3_along(arc->position, arc->velocity, coasting.first), arc->acceleration,
                          coasting.second),
                 d3_along(arc->velocity, arc_pull(arc), coasting.first), arc->acceleration,
                 arc->drag};
}

// With a steady velocity on top, which the drag does not slow.
static inline Arc arc_with_flow(Arc arc, Vec3d flow) {
    arc.velocity = d3_add(arc.velocity, flow);
    arc.acceleration = d3_along(arc.acceleration, flow, arc.drag);
    return arc;
}
