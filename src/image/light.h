// From stored samples to linear, premultiplied Rec. 709 light, as a file's colour tags say.
#pragma once

#include "image/tags.h"

typedef struct LightDecoder LightDecoder;

// `stored` must outlive the result. Fails on tags that make no sense.
LightDecoder *light_decoder_new(const Image *stored, const ImageTags *tags, GError **error);
LightDecoder *light_decoder_new_plain(const Image *stored); // with no tags
void light_decoder_free(LightDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LightDecoder, light_decoder_free)

// Whether the samples mean just what they would with no tags: sRGB, or for floats Rec. 709.
bool light_decoder_is_plain(const LightDecoder *decoder);

// For floats, `row` may be the stored row itself.
void light_decoder_read(const LightDecoder *decoder, int y, float *row);

// For a plain decoder. Pixels are counted along the rows.
vec4s light_decoder_pixel(const LightDecoder *decoder, size_t pixel);

// All of the picture at another size; see image/resample.h.
bool light_decoder_resample(const LightDecoder *decoder, int width, int height, Image *image,
                            GError **error);
