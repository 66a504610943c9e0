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

float mask_share(const Mask *mask, size_t pixel) {
    const Image *stored = mask->stored;
    float alpha = image_sample(stored, 4 * pixel + 3);
    float share = mask->uses_alpha_alone ? alpha
                                         : stored_grey(stored, pixel) *
                                               (stored->encoding == ENCODING_DISPLAY ? alpha : 1);
    return share > 0 ? MIN(share, 1) : 0; // also for a NaN
}

void mask_read(const void *mask, int y, float *restrict row) {
    size_t width = (size_t)((const Mask *)mask)->stored->width;
    for (size_t x = 0; x < width; x++, row += 4)
        row[0] = row[1] = row[2] = row[3] = mask_share(mask, (size_t)y * width + x);
}
