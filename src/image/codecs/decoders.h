// One reader for each library. Each gives the pixels as they are stored, and the file's tags.
// The caller clears both, even on failure.
#pragma once

#include "image/tags.h"

typedef bool Decoder(const void *file, size_t size, Image *image, ImageTags *tags, GError **error);

Decoder decode_png, decode_exr, decode_jpeg, decode_tiff, decode_webp, decode_with_stb;

// Some cameras leave a few bytes after a JPEG's pixels. More are pixels that damage has put out of
// step.
enum { JPEG_MOST_STRAY_BYTES = 32 };
