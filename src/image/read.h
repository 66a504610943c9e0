// Reads picture files, upright and in the colour that their tags describe.
// image/codecs/decode.c lists the formats.
#pragma once

#include "image/mask.h"
#include "image/tags.h"

// With square pixels, and the samples as stored where they are sRGB or linear Rec. 709 already.
// Floats are ENCODING_SCENE_LINEAR. Whole numbers are ENCODING_DISPLAY, or ENCODING_PREMULTIPLIED
// in a PNG that we wrote that way.
bool image_read(const char *path, Image *image, GError **error);

// With square pixels, and finite, for a LightDecoder with no tags to read. Plain sRGB stays as it
// is stored, in a quarter or a half of the memory of floats.
bool image_read_light(const char *path, Image *image, GError **error);

// With square pixels, for mask_of to read with MASK_AUTO.
bool image_read_mask(const char *path, Image *image, GError **error);

// As floats of light or of shares, for a picture that is to fill a frame of `size`: a longer side
// is shrunk to the frame's, by area. An opaque 8-bit sRGB plate that fits stays so, in a quarter of
// the memory. `aspect` becomes the true width of the file's picture over its height.
bool image_read_plate(const char *path, const int size[2], Image *image, double *aspect,
                      GError **error);
bool image_read_matte(const char *path, const int size[2], MaskChannel channel, Image *image,
                      double *aspect, GError **error);

// An EXR's depth pass, as floats in red, at its own size. `channel` may be NULL.
bool image_read_depth(const char *path, const char *channel, Image *image, double *aspect,
                      GError **error);

// As the first two, for a picture in memory, which it may change or take. `channel` is NULL for a
// plate.
bool image_fit_footage(Image *stored, ImageTags *tags, const int frame[2],
                       const MaskChannel *channel, Image *image, double *aspect, GError **error);

// What mask_find_channel says of a file. One that cannot be read does not tell.
MaskChannel image_find_mask_channel(const char *path);

// The bytes of such a file. Refuses what is not a regular file, or is past 2 GB.
GBytes *image_read_bytes(const char *path, GError **error);

// As image_read, from those bytes.
bool image_decode(GBytes *file, Image *image, GError **error);

// The names of an EXR's layers, without the one that is its picture. NULL for any other file.
GStrv image_layer_names(GBytes *file);

// As image_decode, for `count` of those layers. The caller clears `images`, even on failure.
bool image_decode_layers(GBytes *file, const char *const *names, int count, Image *images,
                         GError **error);
