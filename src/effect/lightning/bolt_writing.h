// Which stretches of its path an arc lights, and where it is being written.
#pragma once

#include <glib.h>

#include "scene/bolt.h"

// The bolt's `erase` and `progress` at one time.
typedef struct {
    double tail, head;
} Written;

// A lit part of one contour, as distances along the path.
typedef struct {
    const Contour *contour;
    double from, to;
    double before; // the length of the stretches before it
} Stretch;

typedef struct {
    const Contour *contour;
    double distance;
} Head;

// Both are in the order of the path.
typedef struct {
    GArray *stretches, *heads;
} Writing;

Writing writing_new(const Bolt *bolt, Written written);
void writing_clear(Writing *writing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writing, writing_clear)

// The point at a share of all that is lit, or the start of the path if nothing is.
vec3s writing_point(const Writing *writing, const Path *path, double share);

static inline bool gauge_is_length(const Gauge *gauge) {
    return gauge->first == gauge->last;
}

// How far on a place is by a gauge: from 0 to the path's length.
double gauge_reading(const Gauge *gauge, const Path *path, const Contour *contour, double distance);
