// The tags that cameras write, in JPEG, PNG and WebP files.
#pragma once

#include "image/tags.h"

// JPEG puts this before the data, and the other formats may.
#define EXIF_OPENING "Exif\0"

// Data that is damaged is taken to hold no tags, as viewers take it.
void exif_read_tags(const void *data, size_t size, ImageTags *tags);
