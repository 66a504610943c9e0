// From light and coverage to the samples that a file stores.
#pragma once

#include "image/image.h"
#include "render/post/strip.h"

typedef struct {
    SampleType type;
    Encoding encoding;
    bool covers; // else the coverage is 0 everywhere
} Encoder;

// Writes STRIP pixels, and may change `strip`. For whole numbers it holds values from 0 to 1, which
// round down after `rounding` is added: a half, or a dither between 0.06 and 0.94.
void encode_strip(const Encoder *encoder, Strip *strip, const float rounding[STRIP], void *pixels);
