// How an element says what light it throws and what light it blocks: as balls, each of which stands
// for a particle, a stretch of a trail or a cell of gas. All are means over the shutter.
#pragma once

#include <glib.h>

#include "base/vector.h"

typedef struct {
    vec3s position;
    float radius;
    union {
        // What it gives to a surface that faces it from afar, times the distance squared.
        vec3s light;
        // For a blocker, or a particle that takes shadows.
        struct {
            float clearance; // how far behind its centre a solid's shadow begins; 0 for a cloud
            float reach;     // no part of a particle is further from its centre; 0 for gas
        };
    };
    float area; // its optical depth, summed over its outline
} Blob;

// Blobs in the eye space of the middle of the shutter's time. A list that nothing needs is NULL.
typedef struct {
    // These throw light: from emitters with a few particles, from those with many, and from gas.
    GArray *lamps, *sparks, *fires;
    GArray *blockers;
} Survey;
