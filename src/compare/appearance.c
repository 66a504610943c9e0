#include "compare/appearance.h"

#include <math.h>

#include "base/color.h"

// Past white the curve goes on at the same slope as a logarithm, so that bright cores are judged
// by their ratio. Negative values, as in a layer of motion, mirror the positive ones.
static float level_of_light(float light) {
    const float slope_at_white = 1.055F / 2.4F;
    float size = fabsf(light);
    float encoded = size < 1 ? color_encode_srgb(size) : 1 + slope_at_white * logf(size);
    return copysignf(WHITE_LEVEL * encoded, light);
}

static size_t first_sample(const Image *image, int x, int y) {
    return ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

Appearance appearance_at(const Image *image, int x, int y) {
    size_t first = first_sample(image, x, y);
    Appearance look;
    if (image->type == SAMPLE_F32) {
        const float *pixel = (const float *)image->pixels + first;
        for (int i = 0; i < 3; i++) {
            look.values[OVER_BLACK + i] = level_of_light(pixel[i]);
            look.values[OVER_WHITE + i] = level_of_light(pixel[i] + 1 - pixel[3]);
        }
        return look;
    }
    float to_8_bits = image->type == SAMPLE_U8 ? 1 : (float)UINT8_MAX / UINT16_MAX;
    float alpha = (float)image_level(image, first + 3) * to_8_bits;
    float weight = image->encoding == ENCODING_PREMULTIPLIED ? 1 : alpha / WHITE_LEVEL;
    for (int i = 0; i < 3; i++) {
        float level = (float)image_level(image, first + (size_t)i) * to_8_bits * weight;
        look.values[OVER_BLACK + i] = level;
        look.values[OVER_WHITE + i] = MIN(level + WHITE_LEVEL - alpha, WHITE_LEVEL);
    }
    return look;
}

bool appearance_is_empty(const Image *image, int x, int y) {
    const float faintest = FAINTEST_LEVEL / WHITE_LEVEL;
    const float slope_at_black = 12.92F;
    size_t first = first_sample(image, x, y);
    for (size_t i = first + (image->encoding == ENCODING_DISPLAY ? 3 : 0); i < first + 4; i++) {
        bool is_faint =
            image->type == SAMPLE_F32
                ? fabsf(((const float *)image->pixels)[i]) < faintest / slope_at_black
                : image_level(image, i) <= (image->type == SAMPLE_U8 ? 0 : UINT8_MAX / 2);
        if (!is_faint)
            return false;
    }
    return true;
}

bool appearance_is_finite(const Image *image, int x, int y) {
    if (image->type != SAMPLE_F32)
        return true;
    const float *pixel = (const float *)image->pixels + first_sample(image, x, y);
    return isfinite(pixel[0] + pixel[1] + pixel[2] + pixel[3]);
}

float appearance_distance(const Appearance *a, const Appearance *b) {
    float largest = 0;
    for (int i = 0; i < APPEARANCE_VALUES; i++) {
        float distance = fabsf(a->values[i] - b->values[i]);
        largest = isnan(distance) ? INFINITY : MAX(largest, distance);
    }
    return largest;
}

static float clip(float level) {
    return level > 0 ? MIN(level, WHITE_LEVEL) : 0;
}

static void store_with_display_alpha(const Appearance *look, uint8_t *pixel) {
    float alpha = 0;
    for (int i = 0; i < 3; i++)
        alpha = fmaxf(alpha, WHITE_LEVEL - clip(look->values[OVER_WHITE + i]) +
                                 clip(look->values[OVER_BLACK + i]));
    for (int i = 0; i < 3; i++)
        pixel[i] =
            (uint8_t)lrintf(clip(WHITE_LEVEL * look->values[OVER_BLACK + i] / MAX(alpha, 1)));
    pixel[3] = (uint8_t)lrintf(clip(alpha));
}

bool appearance_picture(const Image *image, Image *picture, GError **error) {
    *picture = (Image){image->width, image->height, SAMPLE_U8, ENCODING_DISPLAY, NULL};
    if (!image_allocate(picture, error))
        return false;
    for (int y = 0; y < image->height; y++) {
        uint8_t *pixel = image_row(picture, y);
        for (int x = 0; x < image->width; x++, pixel += 4) {
            Appearance look = appearance_at(image, x, y);
            store_with_display_alpha(&look, pixel);
        }
    }
    return true;
}
