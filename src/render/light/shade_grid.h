// How much of the thrown and the ambient light gets through the smoke to each cell of a coarse
// grid.
#pragma once

#include "effect/lights.h"
#include "render/light/grid_frame.h"

// Fills `shade` with the shares of the lights' red, green and blue, and of the ambient light.
// `depths` are as sun_depths_add leaves them, on a grid that is a whole number of times as fine.
void shade_grid_fill(Voxels *shade, const GridFrame *frame, const Voxels *depths, float density,
                     const GArray *lights);
