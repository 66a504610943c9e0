// The background or plate of an opaque frame, which must not count as part of the effect.
#pragma once

#include "compare/appearance.h"

typedef struct {
    bool is_present; // most of the picture is opaque
    bool is_plate;   // and it has no one colour
    Appearance bare; // a pixel with none of the effect: empty, or the colour of a flat background
} Backdrop;

Backdrop backdrop_find(const Image *image);

// Whether a pixel is further from `bare` than rounding and dither would put it.
bool backdrop_differs(const Backdrop *backdrop, const Appearance *look);

// How far one of a pixel's values stands out from the backdrop, in levels.
float backdrop_contrast(const Backdrop *backdrop, const Appearance *look, int index);
