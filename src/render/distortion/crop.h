// A rectangle of the canvas, copied into plain pixels.
#pragma once

#include "render/meshes/surfaces.h"
#include "render/post/canvas_reader.h"

// Starts zeroed.
typedef struct {
    int left, top; // on the canvas
    int width, height;
    vec4s *pixels;
    size_t capacity;
} Crop;

// The blocks that hold any light.
BlockRange lit_blocks(const Canvas *canvas, BlockRange within);

void crop_copy(Crop *crop, const DrawnCanvas *drawn, BlockRange blocks);
void crop_clear(Crop *crop);

// Pixels are the canvas's.
static inline vec4s *crop_pixel(const Crop *crop, int x, int y) {
    return crop->pixels + (ptrdiff_t)(y - crop->top) * crop->width + (x - crop->left);
}

// Four neighbouring pixels, and how far a place is from the first towards the last.
typedef struct {
    size_t pixels[4];
    float right, down;
} Neighbours;

// Whole numbers are the centres of pixels. The edge pixels go on beyond the picture.
static inline Neighbours neighbours_at(float x, float y, int width, int height) {
    x = glm_clamp(x, 0, (float)width - 1);
    y = glm_clamp(y, 0, (float)height - 1);
    int left = (int)x;
    int top = (int)y;
    size_t first = (size_t)top * (size_t)width + (size_t)left;
    size_t across = left + 1 < width;
    size_t below = top + 1 < height ? (size_t)width : 0;
    return (Neighbours){{first, first + across, first + below, first + below + across},
                        x - (float)left,
                        y - (float)top};
}

static inline vec4s blend_neighbours(const Neighbours *at, const vec4s values[4]) {
    return glms_vec4_lerp(glms_vec4_lerp(values[0], values[1], at->right),
                          glms_vec4_lerp(values[2], values[3], at->right), at->down);
}

static inline vec4s pixels_between(const vec4s *pixels, const Neighbours *at) {
    return blend_neighbours(at, (vec4s[]){pixels[at->pixels[0]], pixels[at->pixels[1]],
                                          pixels[at->pixels[2]], pixels[at->pixels[3]]});
}
