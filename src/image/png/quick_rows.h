// Reads the pixels of the commonest PNG files, such as plates, several times as fast as libpng.
#pragma once

#include "image/image.h"

// For a file of RGB or RGBA (3 or 4 `channels`) that is not interlaced. `chunks` starts at its
// first IDAT, and `image` is allocated. Returns false if the rest of the file is damaged or may
// hold more than pixels, which is for libpng to tell.
bool png_read_rows_quickly(const uint8_t *chunks, size_t size, int channels, const Image *image);
