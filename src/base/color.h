// Conversions between encoded colour and linear light, and between colour spaces.
#pragma once

#include "base/vector.h"

float color_decode_srgb(float encoded);
float color_encode_srgb(float light);

// The colour of a black body, scaled so that its strongest channel is 1.
vec3s color_of_temperature(float kelvin);

// Round the HSV wheel. shaders/common/hue.glsl does the same.
vec3s color_turn_hue(vec3s color, float degrees);

// Where a colour space's primaries and its white lie on the CIE 1931 diagram, each as x and y.
typedef struct {
    float red[2], green[2], blue[2], white[2];
} Chromaticities;

// Rec. 709 has the primaries of sRGB, and is the space that everything is rendered in.
typedef enum { COLOR_REC709, COLOR_ACESCG, COLOR_ACES2065_1 } ColorSpace;

const Chromaticities *color_chromaticities(ColorSpace space);

// The matrix from one space's linear light to another's, which keeps white white (by Bradford's
// method). Fails if the numbers describe no colour space.
bool color_conversion(const Chromaticities *from, const Chromaticities *to, mat3s *matrix);

// Applies a matrix to the colour of `count` RGBA pixels.
void color_convert_pixels(const mat3s *matrix, float *pixels, size_t count);
