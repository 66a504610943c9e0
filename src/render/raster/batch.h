// What a batch of records may hold. Rasterisers compile in only that (see raster/shade.glsl).
#pragma once

#include "render/canvas.h"

typedef enum {
    LOOK_HARD = 1 << 0, // round profiles other than `soft`
    LOOK_STREAKS = 1 << 1,
    LOOK_LINES = 1 << 2,
    LOOK_SQUARES = 1 << 3,
    LOOK_OVALS = 1 << 4,
    LOOK_IMAGES = 1 << 5,
    LOOK_RIBBONS = 1 << 6,
    LOOK_BLENDS_FRAMES = 1 << 7,
    LOOK_TAPS = 1 << 8,
    LOOK_DEFOCUS = 1 << 9,
    LOOK_OPAQUE = 1 << 10,
    LOOK_COVERING_LINES = 1 << 11,
    LOOK_COVERS = 1 << 12,
} LookFlag;

enum { LOOK_CARDS = LOOK_SQUARES | LOOK_OVALS | LOOK_IMAGES };

// LookFlags.
typedef unsigned Look;

int look_record_texels(Look look);

static inline size_t look_record_bytes(Look look, int count) {
    return (size_t)count * (size_t)look_record_texels(look) * TEXEL_BYTES;
}

// Records that are drawn together, from back to front.
typedef struct {
    Buffer *records;
    int count;
    Look look;
    int order;
} Batch;

// Puts a rasteriser's program in use, with what raster/blend.glsl needs.
void look_use_program(Gpu *gpu, const Canvas *canvas, const Batch *batch, const char *name,
                      const char *more_defines);
