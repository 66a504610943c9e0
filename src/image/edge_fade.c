#include "image/edge_fade.h"

#include "base/color.h"
#include "image/halves.h"

// Glow never quite ends, and a step of one 8-bit level does not show.
static const float FAINTEST_VISIBLE = 1.5F / UINT8_MAX;

// What reaches an edge is stronger a little way in, and should fade as a whole.
static const float LEVELS_TAKEN = 2;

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

// Shares go by the encoding of the colour sheet beside them, so that both keep the same coverage.
static bool is_linear(const EdgeCells *cells) {
    Encoding encoding =
        cells->measure == MEASURE_SHARES ? cells->cell.encoding : cells->image->encoding;
    return encoding == ENCODING_SCENE_LINEAR || encoding == ENCODING_LINEAR_ALPHA;
}

// All that is brighter than white counts as white.
static float amount_at(const EdgeCells *cells, size_t pixel) {
    float most = 0;
    for (size_t channel = 0; channel < 4; channel++)
        if (is_amount(cells->image, cells->measure, channel))
            most = fmaxf(most, fabsf(sample_at(cells->image, 4 * pixel + channel)));
    return fminf(most, 1);
}

static float level_of(const EdgeCells *cells, float amount) {
    return is_linear(cells) ? color_encode_srgb(amount) : amount;
}

static float amount_of(const EdgeCells *cells, float level) {
    return is_linear(cells) && level < 1 ? color_decode_srgb(level) : level;
}

static int distance_to_side(const EdgeCells *cells, int x, int y, int side) {
    int length = side < 2 ? cells->cell.width : cells->cell.height;
    int place = (side < 2 ? x : y) % length;
    return side % 2 ? length - 1 - place : place;
}

void edge_levels_raise(EdgeLevels *levels, const EdgeCells *cells) {
    size_t pixel = 0;
    for (int y = 0; y < cells->image->height; y++)
        for (int x = 0; x < cells->image->width; x++, pixel++)
            for (int side = 0; side < 4; side++)
                if (distance_to_side(cells, x, y, side) == 0)
                    levels->sides[side] =
                        fmaxf(levels->sides[side], level_of(cells, amount_at(cells, pixel)));
}

bool edge_levels_are_visible(const EdgeLevels *levels) {
    for (int side = 0; side < 4; side++)
        if (levels->sides[side] > FAINTEST_VISIBLE)
            return true;
    return false;
}

// The ramp is one of the encoded value, so that the fade looks even, and alike in every format.
static float share_kept(const EdgeCells *cells, const EdgeLevels *levels, float margin, int x,
                        int y) {
    float share = 1;
    for (int side = 0; side < 4; side++) {
        float depth = (float)distance_to_side(cells, x, y, side) / margin;
        if (depth >= 1)
            continue;
        float own = amount_at(cells, (size_t)y * (size_t)cells->image->width + (size_t)x);
        float most_taken = LEVELS_TAKEN * amount_of(cells, levels->sides[side]);
        float fading = own > most_taken ? most_taken / own : 1;
        share *= 1 - fading * (1 - amount_of(cells, depth * depth * (3 - 2 * depth)));
    }
    return share;
}

void edge_fade_apply(const EdgeCells *cells, const EdgeLevels *levels, float margin) {
    size_t pixel = 0;
    for (int y = 0; y < cells->image->height; y++)
        for (int x = 0; x < cells->image->width; x++, pixel++) {
            float share = share_kept(cells, levels, margin, x, y);
            for (size_t channel = 0; channel < 4 && share < 1; channel++)
                if (is_amount(cells->image, cells->measure, channel))
                    scale_sample(cells->image, 4 * pixel + channel, share);
        }
}
