// The rasteriser for GPUs: an instanced quad for each record, blended into a texture.
#pragma once

#include "render/raster/batch.h"

typedef struct {
    Texture target;
    GLuint framebuffer;
    bool holds_light; // the texture, not the canvas, has the frame so far
} Quads;

void quads_clear(Quads *quads);
void quads_draw(Gpu *gpu, Quads *quads, Canvas *canvas, const Batch *batch);

// Moves what was drawn to the canvas.
void quads_finish(Gpu *gpu, Quads *quads, Canvas *canvas);
