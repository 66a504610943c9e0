// Reads what OpenEXRCore 3.1 cannot: DWA, subsampled colour, and B44, which it gets wrong.
#pragma once

#include "image/exr/layers.h"

bool exr_lossy_is_needed(const ExrPart *part);

// `image` comes from exr_part_allocate.
bool exr_lossy_read(const ExrPart *part, const ExrLayer *layer, const Image *image, GError **error);
