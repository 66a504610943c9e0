// Picks the reader for a file.
#pragma once

#include "image/tags.h"

#define EXR_SIGNATURE "v/1\x01"

// Goes by the file's content. The caller clears `image` and `tags`, even on failure.
bool decode_picture(GBytes *file, Image *image, ImageTags *tags, GError **error);

// Whether a name ends as the files of a format that is read do, in any letter case.
bool decode_knows_extension(const char *path);
