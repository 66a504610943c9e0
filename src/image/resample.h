// Resizes by area: a new pixel is the mean of what it covers, so thin lines keep their light.
#pragma once

#include "image/image.h"

// A picture that is made a row at a time, so that a large one is never whole in floats.
typedef struct {
    int width, height;
    void (*read)(const void *context, int y, float *row); // four floats a pixel
    const void *context;
} RowSource;

// Allocates `image`, as ENCODING_SCENE_LINEAR.
bool resample(const RowSource *source, int width, int height, Image *image, GError **error);
