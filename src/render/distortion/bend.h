// Moves pixels by a distortion's offsets: right and up, from each pixel to the one that it shows.
#pragma once

#include "render/distortion/crop.h"

// `whole` is the picture round the offsets, and `front` the part of it that must not bend.
// `light` is the canvas's, mapped.
void bend_canvas(Canvas *canvas, float *light, const Crop *offsets, const Crop *whole,
                 const Crop *front, int threads);

// `bent` is a copy of the plate, which fills the canvas's picture.
void bend_plate(const Image *plate, const Image *bent, const Canvas *canvas, const Crop *offsets,
                int threads);
