// How the surfaces that a ball lies against change its flight.
#pragma once

#include "effect/collide/touch.h"

// A ball's flight, and the flow that carries it on top of that.
typedef struct {
    Arc arc;
    Vec3d flow;
} Motion;

typedef struct {
    Motion motion;
    const Touch *ground; // the contact that it presses on most, or NULL
    double press;        // the acceleration that the surfaces take up
    bool is_held;        // friction keeps it from slipping
    bool is_at_rest;     // and nothing moves it
    int crushing_part;   // that leaves it no way out, or NO_PART
} Support;

typedef struct {
    double radius;
    double friction, floor_friction;
    bool was_held;
} Grip;

Support support_of(const Motion *free, const Touch *contacts, int count, Grip grip);

// Sliding loses speed as twenty hits a second would, as on a floor.
static inline double sliding_drag(double friction) {
    return -20 * log(fmin(fmax(1 - friction, 1e-4), 1));
}
