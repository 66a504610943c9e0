// The pattern of the detail that is finer than a gas's cells: round billows of three sizes, in a
// cube that repeats.
#pragma once

#include <stdint.h>

enum { BILLOWS_SIDE = 64, BILLOWS_ACROSS = 8 }; // texels, and the largest billows, along an edge

// Four bytes a texel: twice the slope along each axis, and twice the height. It is never freed.
const int8_t *billows_texels(void);
