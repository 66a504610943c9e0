// How much of the thrown and the ambient light gets through the smoke to each cell of a coarse
// grid.
#pragma once

#include "render/light/flash_shade.h"

// Fills `shade` with the shares of the lights' red, green and blue, and of the ambient light.
// `depths` are as sun_depths_add leaves them, on a grid that is a whole number of times as fine.
void shade_grid_fill(Voxels *shade, const GridFrame *frame, const Voxels *depths, float density,
                     const FlashScene *thrown);

// Takes away the thrown light that the set stops.
void shade_grid_add_set(Voxels *shade, const GridFrame *frame, const FlashScene *thrown);
