// The named colours of CSS Color Module Level 4.
#pragma once

typedef struct {
    const char *name, *digits;
} CssColor;

// Ends with a null name.
extern const CssColor css_colors[];
