// Cameras store a picture as their sensor saw it, with a tag that says how to turn it.
#pragma once

#include "image/tags.h"

// Turns and mirrors the pixels as the tags say, and makes the tags describe the result.
bool orient_upright(Image *image, ImageTags *tags, GError **error);
