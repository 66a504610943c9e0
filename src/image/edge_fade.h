// Fades the cells of a sheet towards their edges, so that an engine never shows a square of glow.
#pragma once

#include <math.h>

#include "image/measurement.h"

// A sheet's pixels, and how they are to be read.
typedef struct {
    const Image *image;
    Measure measure;
    Image cell; // the size of each, and the encoding that it is written in
} EdgeCells;

// The most that shows in the outermost pixels of any cell, as an encoded value: at the left, the
// right, the top and the bottom.
typedef struct {
    float sides[4];
} EdgeLevels;

static const EdgeLevels EDGES_FULL = {{INFINITY, INFINITY, INFINITY, INFINITY}};

void edge_levels_raise(EdgeLevels *levels, const EdgeCells *cells);

bool edge_levels_are_visible(const EdgeLevels *levels);

// Takes from each pixel near a side up to twice that side's level, so a faint glow ends and what is
// solid stays. The outermost pixels become empty. Those more than `margin` pixels in do not change.
void edge_fade_apply(const EdgeCells *cells, const EdgeLevels *levels, float margin);
