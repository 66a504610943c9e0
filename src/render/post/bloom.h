// The glow: five Gaussians whose widths are shares of the picture's height, each worked out on the
// level of a pyramid where it is only a few texels wide.
#pragma once

#include "render/post/canvas_reader.h"
#include "render/post/level.h"

// Starts zeroed.
typedef struct {
    float *texels; // of all its levels, kept from frame to frame
    size_t capacity;
    int cell;             // pixels to a texel of the result: 2 or 4
    Level result[COLORS]; // covers the picture and one texel round it
} Glow;

typedef struct {
    float radius, threshold, exposure;
} GlowSettings;

void glow_clear(Glow *glow);

// Spreads the canvas's light, keeping its sum. Fails for lack of memory.
bool glow_compute(Glow *glow, const DrawnCanvas *drawn, const GlowSettings *settings);
