// Filters that mix straight-alpha pixels, such as mipmaps, mix in the colour of empty ones too.
#pragma once

#include "image/image.h"

// Gives each empty pixel within `reach` steps of a visible one the colour of the nearest.
// Alpha stays as it is. An image whose alpha is not straight is left alone.
void spread_color(Image *image, int reach);

// The same whatever the encoding, for pixels that are not light. It does not take halves.
void spread_values(Image *image, int reach);
