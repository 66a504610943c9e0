// A picture as shares from 0 to 1. A share is not light, so colour tags do not apply.
#pragma once

#include "image/image.h"

typedef struct {
    const Image *stored;
    bool uses_alpha_alone;
} Mask;

// The share is the grey as stored times the alpha. If the picture is all black and partly clear,
// as rotoscoping tools write it, it is the alpha alone.
Mask mask_of(const Image *stored);

// Gives each pixel's share four times. `mask` is a Mask.
void mask_read(const void *mask, int y, float *row);
