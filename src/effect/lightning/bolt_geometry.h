// Directions, and the kink that makes a line jagged.
#pragma once

#include "base/hash.h"
#include "base/vector.h"

#define GOLDEN_ANGLE 2.39996323F

// Even from -1 to 1 on each axis, in steps of 1/512.
static inline vec3s random_in_cube(uint32_t hash) {
    return (vec3s){{((float)(hash & 1023) - 511.5F) / 512,
                    ((float)(hash >> 10 & 1023) - 511.5F) / 512,
                    ((float)(hash >> 20 & 1023) - 511.5F) / 512}};
}

// A unit vector; down when `offset` has no direction.
static inline vec3s direction_of(vec3s offset) {
    float length = glms_vec3_norm(offset);
    return length > 1e-18F ? glms_vec3_divs(offset, length) : (vec3s){{0, -1, 0}};
}

// Two unit vectors at right angles to a unit `axis`. The first lies in the XY plane.
static inline void across(vec3s axis, vec3s sides[2]) {
    sides[0] = direction_of((vec3s){{-axis.y, axis.x, 0}});
    sides[1] = glms_vec3_cross(axis, sides[0]);
}

static inline vec3s tilted(vec3s axis, float polar, float azimuth) {
    vec3s sides[2];
    across(axis, sides);
    vec3s side =
        glms_vec3_muladds(sides[0], cosf(azimuth), glms_vec3_scale(sides[1], sinf(azimuth)));
    return glms_vec3_muladds(side, sinf(polar), glms_vec3_scale(axis, cosf(polar)));
}

// Midpoint displacement: where to break a line so that, done again and again, the pieces turn by
// `jaggedness` degrees on average as a camera sees them. Most kinks are slight and a few sharp.
static inline vec3s kink(vec3s from, vec3s to, float jaggedness, uint32_t key) {
    uint32_t more = hash_mix(key);
    float share = 0.34F + (float)(more & 0xffff) * (0.32F / 0xffff);
    float sharpness = (float)(more >> 16) / 0xffff;
    float size = jaggedness * (0.0051F + 0.0078F * sharpness * sharpness * sharpness);
    vec3s chord = glms_vec3_sub(to, from);
    vec3s side = glms_vec3_cross(chord, random_in_cube(key));
    size *= sqrtf(glms_vec3_norm2(chord) /
                  (glms_vec3_norm2(side) + 0.02F * glms_vec3_norm2(chord) + FLT_MIN));
    return glms_vec3_muladds(side, size, glms_vec3_muladds(chord, share, from));
}
