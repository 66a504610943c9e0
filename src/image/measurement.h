// Pictures whose numbers are not light, and how formats of whole numbers store them.
#pragma once

#include "image/image.h"

typedef enum {
    MEASURE_LIGHT,    // none: it is a picture
    MEASURE_DISTANCE, // as the grey 1 / (1 + distance), and 0 for nothing
    MEASURE_NORMAL,   // -1 to 1, as 0 to 1
    MEASURE_MOTION,   // pixels, right and up, as a share of the range on either side of a half
    MEASURE_OFFSET,   // likewise; it has a value everywhere, where motion has none at alpha 0
    MEASURE_SHARES,   // four that have nothing to do with each other, from 0 to 1
} Measure;

static inline bool measure_is_in_pixels(Measure measure) {
    return measure == MEASURE_MOTION || measure == MEASURE_OFFSET;
}

// `measured` holds floats, and `stored` is allocated at the same size. `range` is the pixels across
// and up that the highest level stands for.
void measurement_store(Measure measure, const Image *measured, const float range[2],
                       const Image *stored);

// The longest vector's part, as a share of that side of a cell.
float measurement_reach(const Image *measured, int cell_width, int cell_height);
