#include "image/edge_fade.h"

#include <math.h>

#include "base/color.h"
#include "image/halves.h"

// Glow never quite ends, and a step of one 8-bit level does not show.
static const float FAINTEST_VISIBLE = 1.5F / UINT8_MAX;

static float sample_at(const Image *image, size_t index) {
    return image->type == SAMPLE_F16 ? float_of_half(image_level(image, index))
                                     : image_sample(image, index);
}

static void scale_sample(const Image *image, size_t index, float share) {
    if (image->type == SAMPLE_F32)
        ((float *)image->pixels)[index] *= share;
    else if (image->type == SAMPLE_F16)
        ((uint16_t *)image->pixels)[index] =
            (uint16_t)half_of_float(sample_at(image, index) * share);
    else if (image->type == SAMPLE_U16)
        ((uint16_t *)image->pixels)[index] =
            (uint16_t)lrintf((float)image_level(image, index) * share);
    else
        ((uint8_t *)image->pixels)[index] =
            (uint8_t)lrintf((float)image_level(image, index) * share);
}

// Whether the channel is 0 in an empty pixel. Straight colour and flattened alpha are not.
static bool is_amount(const Image *image, Measure measure, size_t channel) {
    if (measure != MEASURE_LIGHT)
        return measure == MEASURE_OFFSET ? channel < 2 : channel == 3;
    if (image->encoding == ENCODING_DISPLAY || image->encoding == ENCODING_LINEAR_ALPHA)
        return channel == 3;
    return channel < 3 || image->encoding != ENCODING_FLATTENED;
}

static bool is_visible(const Image *image, Measure measure, size_t pixel) {
    for (size_t channel = 0; channel < 4; channel++) {
        float amount = fabsf(sample_at(image, 4 * pixel + channel));
        bool is_light = image->encoding == ENCODING_LINEAR_ALPHA ||
                        (image->encoding == ENCODING_SCENE_LINEAR && channel < 3);
        if (is_amount(image, measure, channel) &&
            (is_light ? color_encode_srgb(amount) : amount) > FAINTEST_VISIBLE)
            return true;
    }
    return false;
}

static int distance_to_edge(int place, int cell_side) {
    return MIN(place % cell_side, cell_side - 1 - place % cell_side);
}

bool edge_fade_is_needed(const Image *sheet, Measure measure, int cell_width, int cell_height) {
    size_t pixel = 0;
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++, pixel++)
            if ((!distance_to_edge(x, cell_width) || !distance_to_edge(y, cell_height)) &&
                is_visible(sheet, measure, pixel))
                return true;
    return false;
}

static float share_at(int place, int cell_side, float margin) {
    float depth = fminf((float)distance_to_edge(place, cell_side) / margin, 1);
    return depth * depth * (3 - 2 * depth);
}

// The share is one of the encoded value, so that the fade looks even, and alike in every format.
void edge_fade_apply(const Image *sheet, Measure measure, int cell_width, int cell_height,
                     float margin) {
    size_t pixel = 0;
    for (int y = 0; y < sheet->height; y++) {
        float row_share = share_at(y, cell_height, margin);
        for (int x = 0; x < sheet->width; x++, pixel++) {
            float share = row_share * share_at(x, cell_width, margin);
            if (share < 1 && (sheet->encoding == ENCODING_SCENE_LINEAR ||
                              sheet->encoding == ENCODING_LINEAR_ALPHA))
                share = color_decode_srgb(share);
            for (size_t channel = 0; channel < 4 && share < 1; channel++)
                if (is_amount(sheet, measure, channel))
                    scale_sample(sheet, 4 * pixel + channel, share);
        }
    }
}
