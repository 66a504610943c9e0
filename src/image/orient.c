#include "image/orient.h"

#include <string.h>

// How to find the stored pixel for a pixel that is shown.
typedef struct {
    bool swaps_axes, mirrors_x, mirrors_y;
} Orientation;

static const Orientation orientations[] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

static const void *stored_pixel(const Image *stored, Orientation orientation, int x, int y) {
    int column = orientation.swaps_axes ? y : x;
    int row = orientation.swaps_axes ? x : y;
    if (orientation.mirrors_x)
        column = stored->width - 1 - column;
    if (orientation.mirrors_y)
        row = stored->height - 1 - row;
    return image_pixel(stored, column, row);
}

bool orient_upright(Image *image, ImageTags *tags, GError **error) {
    if (tags->orientation < 2 || tags->orientation >= (int)G_N_ELEMENTS(orientations))
        return true;
    Orientation orientation = orientations[tags->orientation];
    tags->orientation = 0;
    g_auto(Image) stored = *image;
    if (orientation.swaps_axes) {
        image->width = stored.height;
        image->height = stored.width;
        tags->pixel_aspect = tags->pixel_aspect > 0 ? 1 / tags->pixel_aspect : 0;
    }
    if (!image_allocate(image, error))
        return false;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            memcpy(image_pixel(image, x, y), stored_pixel(&stored, orientation, x, y),
                   image_pixel_bytes(image));
    return true;
}
