#include "image/mask.h"

static float stored_grey(const Image *image, size_t pixel) {
    return (image_sample(image, 4 * pixel) + image_sample(image, 4 * pixel + 1) +
            image_sample(image, 4 * pixel + 2)) /
           3;
}

MaskChannel mask_find_channel(const Image *stored) {
    bool any_clear = false;
    for (size_t i = 0; i < image_pixel_count(stored); i++) {
        if (stored_grey(stored, i) > 0)
            return MASK_GREY;
        any_clear |= image_sample(stored, 4 * i + 3) < 1;
    }
    return any_clear ? MASK_ALPHA : MASK_AUTO;
}

Mask mask_of(const Image *stored, MaskChannel channel) {
    if (channel == MASK_AUTO)
        return (Mask){stored, mask_find_channel(stored) == MASK_ALPHA};
    if (channel == MASK_AUTO_OR_ALPHA)
        return (Mask){stored, mask_find_channel(stored) != MASK_GREY};
    return (Mask){stored, channel == MASK_ALPHA};
}

void mask_read(const void *mask, int y, float *row) {
    const Image stored = *((const Mask *)mask)->stored;
    bool uses_alpha_alone = ((const Mask *)mask)->uses_alpha_alone;
    bool is_straight = stored.encoding == ENCODING_DISPLAY;
    size_t first = (size_t)y * (size_t)stored.width;
    for (size_t i = first; i < first + (size_t)stored.width; i++, row += 4) {
        float alpha = image_sample(&stored, 4 * i + 3);
        float share =
            uses_alpha_alone ? alpha : stored_grey(&stored, i) * (is_straight ? alpha : 1);
        row[0] = row[1] = row[2] = row[3] = share > 0 ? MIN(share, 1) : 0; // also for a NaN
    }
}
