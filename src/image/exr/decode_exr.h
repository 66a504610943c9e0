// The layers of an EXR besides its picture, which decode_exr in image/codecs/decoders.h reads.
#pragma once

#include "image/tags.h"

// NULL if the file is no EXR with a picture.
GStrv decode_exr_layer_names(const void *bytes, size_t size);

// Fills `count` images and tags, unpacking each part once where it can.
bool decode_exr_layers(const void *bytes, size_t size, const char *const *names, int count,
                       Image *images, ImageTags *tags, GError **error);

// The channel of that name or, with NULL, the one that is a depth pass. It is the image's red.
bool decode_exr_depth(const void *bytes, size_t size, const char *name, Image *image,
                      ImageTags *tags, GError **error);
