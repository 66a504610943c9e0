// Unpacks a layer with OpenEXR's C++ library. Only that one reads any layer of any compression.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const void *file;
    size_t size;
    int part;
    const char *channels[4]; // the channel for each float of a pixel, or NULL; all different
    // If not NULL, the prefix of a Y with RY and BY, which become RGBA in place of `channels`.
    const char *chroma_layer;
    int left, top, width, height; // the data window
    float *row;                   // four floats for each pixel of a row
    // Called when `row` is filled. `y` counts from the top of the data window.
    void (*take_row)(int y, void *context);
    void *context;
    char complaint[256]; // why it failed
} ExrUnpacking;

bool exr_unpack(ExrUnpacking *work);

#ifdef __cplusplus
}
#endif
