// Goes by a grid of samples. A background is flat if a quarter of them have the median colour.
#include "compare/backdrop.h"

#include <math.h>
#include <stdlib.h>

enum { GRID_SIDE = 31, SAMPLES = GRID_SIDE * GRID_SIDE };

static bool is_opaque(const Appearance *look) {
    for (int i = 0; i < 3; i++)
        if (!(fabsf(look->values[OVER_WHITE + i] - look->values[OVER_BLACK + i]) < FAINTEST_LEVEL))
            return false;
    return true;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static Appearance median_of(const Appearance *samples, int count) {
    Appearance median;
    for (int value = 0; value < APPEARANCE_VALUES; value++) {
        float sorted[SAMPLES];
        for (int i = 0; i < count; i++)
            sorted[i] = samples[i].values[value];
        qsort(sorted, (size_t)count, sizeof *sorted, compare_floats);
        median.values[value] = sorted[count / 2];
    }
    return median;
}

Backdrop backdrop_find(const Image *image) {
    Appearance samples[SAMPLES];
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int x = (2 * (i % GRID_SIDE) + 1) * image->width / (2 * GRID_SIDE);
        int y = (2 * (i / GRID_SIDE) + 1) * image->height / (2 * GRID_SIDE);
        samples[count] = appearance_at(image, x, y);
        count += is_opaque(&samples[count]);
    }
    const Appearance empty = {{0, 0, 0, WHITE_LEVEL, WHITE_LEVEL, WHITE_LEVEL}};
    if (count <= SAMPLES / 2)
        return (Backdrop){.bare = empty};
    Backdrop flat = {.is_present = true, .bare = median_of(samples, count)};
    int bare_count = 0;
    for (int i = 0; i < count; i++)
        bare_count += !backdrop_differs(&flat, &samples[i]);
    return bare_count >= SAMPLES / 4 ? flat : (Backdrop){true, true, empty};
}

bool backdrop_differs(const Backdrop *backdrop, const Appearance *look) {
    return appearance_distance(&backdrop->bare, look) > 1 + FAINTEST_LEVEL;
}

float backdrop_contrast(const Backdrop *backdrop, const Appearance *look, int index) {
    // A plate's own brightness is no part of the effect, which may be as faint as glow.
    const float most_over_plate = 32;
    float contrast = fabsf(look->values[index] - backdrop->bare.values[index]);
    return backdrop->is_plate ? MIN(contrast, most_over_plate) : contrast;
}
