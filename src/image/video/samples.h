// A video's frame as ffmpeg hands it over, and from that to RGBA. ffmpeg only brings the colour
// planes to full size, as its own conversion leaves the white of a deep video short of white.
#pragma once

#include "image/image.h"

typedef struct {
    int width, height;
    int depth;   // bits a sample: 8, 10, 12 or 16
    bool is_rgb; // packed RGBA; otherwise planes of Y, Cb, Cr and alpha, to which the rest applies
    bool is_full_range;
    float red_share, blue_share; // of luma
} SampleLayout;

// The filters that make ffmpeg give such frames. The caller frees the result.
char *samples_filters(const SampleLayout *layout);

// The size and type of the frame's picture, which has as many bytes as its samples.
Image samples_describe(const SampleLayout *layout);

bool samples_to_image(const SampleLayout *layout, GBytes *samples, Image *image, GError **error);
