// The glow: five Gaussians whose widths are shares of the picture's height, each worked out on the
// level of a pyramid where it is only a few texels wide.
#pragma once

#include "render/canvas.h"

// A grid of texels within `Glow.levels`.
typedef struct {
    int address, width, height;
    float origin, spacing; // in canvas pixels: the first texel's centre, and between texels
} Level;

typedef struct {
    Buffer levels;
    int cell;     // pixels to a texel of the result
    Level result; // covers the picture and one texel round it
} Glow;

typedef struct {
    float radius, threshold, exposure;
    bool matte;
} GlowSettings;

void glow_init(Glow *glow);
void glow_clear(Glow *glow);

// Spreads the canvas's light, keeping its sum.
void glow_compute(Gpu *gpu, Glow *glow, Canvas *canvas, const GlowSettings *settings);

// The value of CELL in the shaders that read the canvas and the glow.
int glow_cell(const Canvas *canvas);
