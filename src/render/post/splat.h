// The glow's first step: shares each pixel's light among the four corners of its cell, by nearness.
// A plain sum would make the glow jump from cell to cell as a spark moves.
#pragma once

#include "render/post/canvas_reader.h"
#include "render/post/level.h"

// Only exposed light above `threshold` counts. The levels' spacing, 2 or 4, is the side of a cell.
void splat_light(const DrawnCanvas *drawn, float exposure, float threshold,
                 const Level corners[COLORS]);
