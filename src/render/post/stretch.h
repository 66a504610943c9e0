// Reads a plate or a matte as light, stretched over the picture. Its edge pixels go on beyond it.
#pragma once

#include "image/image.h"
#include "render/post/strip.h"

typedef struct Stretch Stretch;

// For `strip_count` strips of each row, from the picture's column `left` on, which may be negative.
// `image` holds floats, or else 8-bit sRGB. Without one the result is NULL.
Stretch *stretch_new(const Image *image, int width, int height, int left, int strip_count);
void stretch_free(Stretch *stretch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stretch, stretch_free)

// Quickest with rows in rising order.
void stretch_read(Stretch *stretch, int y, int strip_index, Strip *strip);
