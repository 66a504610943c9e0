// The named colours of CSS Color Module Level 4.
#pragma once

#include "base/vector.h"

typedef struct {
    const char *name, *digits;
} CssColor;

// Ends with a null name.
extern const CssColor css_colors[];

// Linear light, from `width` hex digits (1 or 2) for each channel.
vec3s css_color_of_digits(const char *digits, size_t width);
