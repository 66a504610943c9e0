// Smooth random values over a brick, which change smoothly with time.
#pragma once

#include "effect/gas/bricks.h"

enum { NOISE_PLANES = 3 };

// Between two patterns.
typedef struct {
    uint32_t keys[2];
    float share;
} NoiseTime;

// Adds three unrelated values to each cell. Each spreads by about 0.4 times `amount`, and changes
// over `size` cells, or 2 if that is more.
void noise_add(Plane planes[NOISE_PLANES], IntQuad brick, const NoiseTime *time, uint32_t salt,
               float size, float amount);
