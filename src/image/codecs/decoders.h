// One reader for each library. Each gives the pixels as they are stored, and the file's tags.
// The caller clears both, even on failure.
#pragma once

#include "image/tags.h"

typedef bool Decoder(const void *file, size_t size, Image *image, ImageTags *tags, GError **error);

Decoder decode_png, decode_exr, decode_jpeg, decode_tiff, decode_webp, decode_with_stb;
