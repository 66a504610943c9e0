// One channel of one level of the glow's pyramid, and the filters between such levels.
#pragma once

#include <stddef.h>

#include "render/post/strip.h"

enum { MOST_FILTER_TAPS = 12 };

// It is black outside. Its rows have room for whole strips and one more, which may hold anything.
typedef struct {
    float *texels;
    int width, height;
    float origin, spacing; // in canvas pixels: the first texel's centre, and between texels
} Level;

static inline size_t level_stride(const Level *level) {
    return (size_t)(strips_for(level->width) + 1) * STRIP;
}

static inline float *level_row(const Level *level, int y) {
    return level->texels + (size_t)y * level_stride(level);
}

static inline void level_blacken(const Level *level, int top, int bottom) {
    memset(level_row(level, top), 0, level_stride(level) * (size_t)(bottom - top) * sizeof(float));
}

// The level of half the resolution that level_halve and level_double expect, with no texels yet.
Level level_coarser(const Level *fine);

void level_halve(const Level *fine, const Level *coarse);
void level_double(const Level *coarse, const Level *fine);

// Adds `weight` times a Gaussian blur of `light`, `sigma` texels wide, to a level of its spacing.
void level_add_blur(const Level *light, float sigma, float weight, const Level *glow);
