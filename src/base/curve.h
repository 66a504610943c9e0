// What all keyed curves need: finding a span, and blending its ends.
#pragma once

#include <stddef.h>

// The last of `count` rising numbers that is at most `limit`, or else the first. They lie `stride`
// bytes apart, so they may be members of an array of structs.
static inline int last_at_most(const double *numbers, size_t stride, int count, double limit) {
    int low = 0;
    for (int high = count; high - low > 1;) {
        int middle = (low + high) / 2;
        const double *probe = (const void *)((const char *)numbers + (size_t)middle * stride);
        *(*probe <= limit ? &low : &high) = middle;
    }
    return low;
}

// A cubic Hermite curve is from + change * (to - from) + leaving * slope + arriving * slope, with
// the slopes of its two ends in units of the whole span.
typedef struct {
    float change, leaving, arriving;
} HermiteWeights;

static inline HermiteWeights hermite_weights(float u) {
    return (HermiteWeights){u * u * (3 - 2 * u), u * (1 - u) * (1 - u), u * u * (u - 1)};
}
