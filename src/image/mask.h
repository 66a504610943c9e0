// A picture as shares from 0 to 1. A share is not light, so colour tags do not apply.
#pragma once

#include "image/image.h"

typedef enum {
    MASK_AUTO,          // as mask_find_channel says, or else the grey
    MASK_GREY,          // the grey as stored, times the alpha
    MASK_ALPHA,         // the alpha alone
    MASK_AUTO_OR_ALPHA, // as mask_find_channel says, or else the alpha
} MaskChannel;

typedef struct {
    const Image *stored;
    bool uses_alpha_alone;
} Mask;

// MASK_ALPHA for a picture that is all black and partly clear, as rotoscoping tools write it.
// One that is all black and opaque does not tell, and gives MASK_AUTO.
MaskChannel mask_find_channel(const Image *stored);

Mask mask_of(const Image *stored, MaskChannel channel);

// Pixels are counted along the rows.
float mask_share(const Mask *mask, size_t pixel);

// Gives each pixel's share four times. `mask` is a Mask.
void mask_read(const void *mask, int y, float *row);
