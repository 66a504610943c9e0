// Each encoding leaves levels in the strip that are yet to be rounded down.
#include "render/post/encode.h"

#include "image/halves.h"
#include "render/post/curves.h"

INLINED float rounded_down(float positive) {
    return (float)(int32_t)positive;
}

INLINED void encode_colors(Strip *restrict strip, const float *rounding, float full) {
    for (int channel = 0; channel < COLORS; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] = srgb_level(strip->of[channel][i], full) + rounding[i];
}

INLINED void encode_display(Strip *restrict strip, const float *rounding, float full, bool covers) {
    // sRGB is concave, so the brightest channel lets the least of a white backdrop through.
    if (covers)
        for (int i = 0; i < STRIP; i++)
            strip->of[ALPHA][i] =
                full -
                srgb_level(at_most(strip_peak(strip, i) + (1 - strip->of[ALPHA][i]), 1), full);
    encode_colors(strip, rounding, full);
    if (covers)
        for (int i = 0; i < STRIP; i++)
            strip->of[ALPHA][i] =
                at_most(strip_peak(strip, i) + at_least(strip->of[ALPHA][i], 0), full);
    for (int i = 0; i < STRIP; i++) {
        float alpha = rounded_down(covers ? strip->of[ALPHA][i] : strip_peak(strip, i));
        strip->of[ALPHA][i] = alpha;
        float gain = full / at_least(alpha, 1);
#pragma GCC unroll 3
        for (int channel = 0; channel < COLORS; channel++)
            strip->of[channel][i] = rounded_down(strip->of[channel][i]) * gain + 0.5F;
    }
}

INLINED void encode_linear_alpha(Strip *restrict strip, const float *rounding, float full) {
    for (int i = 0; i < STRIP; i++) {
        // Rounded up, or faint glow would get no alpha and be lost.
        float peak = strip_peak(strip, i);
        float enough = at_least(full - rounded_down(full + 0.01F - peak * full), 1);
        float needed = 12.92F * full * peak + rounding[i] >= 1 ? enough : 0;
        float alpha = at_least(rounded_down(strip->of[ALPHA][i] * full + rounding[i]), needed);
        float gain = at_most(alpha, 1) * full / at_least(alpha, 1);
        strip->of[ALPHA][i] = alpha;
#pragma GCC unroll 3
        for (int channel = 0; channel < COLORS; channel++)
            strip->of[channel][i] = at_most(strip->of[channel][i] * gain, 1);
    }
    encode_colors(strip, rounding, full);
}

INLINED void encode_levels(const Encoder *encoder, Strip *restrict strip, const float *rounding,
                           float full) {
    if (encoder->encoding == ENCODING_DISPLAY && encoder->covers) {
        encode_display(strip, rounding, full, true);
    } else if (encoder->encoding == ENCODING_DISPLAY) {
        encode_display(strip, rounding, full, false);
    } else if (encoder->encoding == ENCODING_LINEAR_ALPHA) {
        encode_linear_alpha(strip, rounding, full);
    } else {
        float least = encoder->encoding == ENCODING_FLATTENED ? 1 : 0;
        encode_colors(strip, rounding, full);
        for (int i = 0; i < STRIP; i++)
            strip->of[ALPHA][i] = at_least(strip->of[ALPHA][i], least) * full + rounding[i];
    }
}

INLINED uint32_t whole(float level) {
    return (uint32_t)(int32_t)level;
}

INLINED void store_bytes(const Strip *strip, uint32_t *restrict pixels) {
    for (int i = 0; i < STRIP; i++)
        pixels[i] =
            GUINT32_TO_LE(whole(strip->of[RED][i]) | whole(strip->of[GREEN][i]) << 8 |
                          whole(strip->of[BLUE][i]) << 16 | whole(strip->of[ALPHA][i]) << 24);
}

// Two 16-bit samples, as they lie in memory.
INLINED uint32_t pair(uint32_t first, uint32_t second) {
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? first | second << 16 : first << 16 | second;
}

INLINED void store_pairs(const Strip *strip, uint32_t (*convert)(float), uint32_t *restrict pairs) {
    for (int i = 0; i < STRIP; i++) {
        pairs[2 * i] = pair(convert(strip->of[RED][i]), convert(strip->of[GREEN][i]));
        pairs[2 * i + 1] = pair(convert(strip->of[BLUE][i]), convert(strip->of[ALPHA][i]));
    }
}

INLINED void store_floats(const Strip *strip, float *restrict samples) {
    for (int i = 0; i < STRIP; i++)
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            samples[4 * i + channel] = strip->of[channel][i];
}

WIDE void encode_strip(const Encoder *encoder, Strip *restrict strip, const float rounding[STRIP],
                       void *restrict pixels) {
    switch (encoder->type) {
    case SAMPLE_U8:
        encode_levels(encoder, strip, rounding, UINT8_MAX);
        store_bytes(strip, pixels);
        break;
    case SAMPLE_U16:
        encode_levels(encoder, strip, rounding, UINT16_MAX);
        store_pairs(strip, whole, pixels);
        break;
    case SAMPLE_F16:
        store_pairs(strip, half_of_float, pixels);
        break;
    case SAMPLE_F32:
        store_floats(strip, pixels);
        break;
    }
}
