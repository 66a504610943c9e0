// A rectangle of the canvas, copied into plain pixels.
#pragma once

#include "render/meshes/surfaces.h"
#include "render/post/canvas_reader.h"
#include "render/scan/lanes.h"

// Starts zeroed.
typedef struct {
    int left, top; // on the canvas
    int width, height;
    Floats *pixels; // a lane for each channel
    size_t capacity;
} Crop;

// The blocks that hold any light.
BlockRange lit_blocks(const Canvas *canvas, BlockRange within);

void crop_copy(Crop *crop, const DrawnCanvas *drawn, BlockRange blocks);
void crop_clear(Crop *crop);

// Pixels are the canvas's.
static inline Floats *crop_pixel(const Crop *crop, int x, int y) {
    return crop->pixels + (ptrdiff_t)(y - crop->top) * crop->width + (x - crop->left);
}
