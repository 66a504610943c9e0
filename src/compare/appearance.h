// What a pixel looks like over black and over white. Stored numbers are no guide to that: the
// straight colour of faint glow swings widely where the eye sees no change.
#pragma once

#include "image/image.h"

enum { OVER_BLACK = 0, OVER_WHITE = 3, APPEARANCE_VALUES = 6, WHITE_LEVEL = 255 };

// Less than this rounds to nothing in an 8-bit file.
#define FAINTEST_LEVEL 0.5F

// Red, green and blue over each, in 8-bit sRGB levels. Light brighter than white goes past 255.
typedef struct {
    float values[APPEARANCE_VALUES];
} Appearance;

Appearance appearance_at(const Image *image, int x, int y);

// These cost far less than appearance_at.
bool appearance_is_empty(const Image *image, int x, int y);
bool appearance_is_finite(const Image *image, int x, int y);

// The largest difference between the two; infinite if either holds something that is no number.
float appearance_distance(const Appearance *a, const Appearance *b);

// Makes the 8-bit picture that a browser shows in that way.
bool appearance_picture(const Image *image, Image *picture, GError **error);
