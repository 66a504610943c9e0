// Moves pixels by a distortion's offsets: right and up, from each pixel to the one that it shows.
#pragma once

#include "render/distortion/crop.h"

// All but the first are of the same pixels, which reach as far as the offsets point.
typedef struct {
    const Crop *offsets;
    const Crop *whole, *front; // a layer, and the part of it that must not bend
    const Crop *cover;         // its alpha is what is in front in any layer
} Bending;

// `light` is the canvas's, mapped.
void bend_canvas(Canvas *canvas, float *light, const Bending *bending, int threads);

// `bent` is a copy of the plate, which fills the canvas's picture.
void bend_plate(const Image *plate, const Image *bent, const Canvas *canvas, const Crop *offsets,
                int threads);
