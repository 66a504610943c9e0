// Fades the cells of a sheet towards their edges, so that an engine never shows a square of glow.
#pragma once

#include "image/measurement.h"

// Whether anything can be seen in the outermost pixels of any cell.
bool edge_fade_is_needed(const Image *sheet, Measure measure, int cell_width, int cell_height);

// The outermost pixels become empty. Those more than `margin` pixels further in stay as they are.
void edge_fade_apply(const Image *sheet, Measure measure, int cell_width, int cell_height,
                     float margin);
