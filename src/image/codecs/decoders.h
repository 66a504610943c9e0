// One reader for each library. On failure, `image` may hold pixels that the caller must free.
#pragma once

#include "image/image.h"

bool decode_png(const void *file, size_t size, Image *image, GError **error);
bool decode_exr(const void *file, size_t size, Image *image, GError **error);
bool decode_with_stb(const void *file, size_t size, Image *image, GError **error);
