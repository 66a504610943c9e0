// Logarithms, powers and the sRGB curve. Unlike libm's, they can be part of vector code.
#pragma once

#include <math.h>

#include "image/wide.h"

// For a positive, normal number. Within 1e-6.
INLINED float quick_log2(float value) {
    uint32_t bits = bits_of_float(value);
    int32_t exponent = (int32_t)(bits - bits_of_float((float)M_SQRT1_2)) >> 23;
    float rest = float_of_bits(bits - ((uint32_t)exponent << 23));
    float t = (rest - 1) / (rest + 1);
    float t2 = t * t;
    float inverse_tanh = t * (1 + t2 * (1.0F / 3 + t2 * (1.0F / 5 + t2 * (1.0F / 7))));
    return (float)exponent + (float)(2 / M_LN2) * inverse_tanh;
}

// From -126 to 127. Within 2 parts in ten million.
INLINED float quick_exp2(float power) {
    int32_t whole = (int32_t)(power + 127);
    float t = power - (float)(whole - 127);
    float t2 = t * t;
    return float_of_bits((uint32_t)whole << 23) *
           ((1 + 0.693153069F * t) +
            t2 * ((0.240153637F + 0.0558262863F * t) + t2 * (0.00898935716F + 0.0018775763F * t)));
}

// For an exponent of at most 3.
INLINED float quick_pow(float value, float exponent) {
    return quick_exp2(exponent * quick_log2(at_least(value, 1e-10F)));
}

// From 0 to `full`, which is 255 or 65535. For 8 bits a polynomial in the root is enough: it is
// within 0.02 of a level.
INLINED float srgb_level(float light, float full) {
    float root = sqrtf(light);
    float low = (-0.043783557F * full + 1.6239376F * full * root) +
                light * (-2.4258862F * full + 6.5286757F * full * root);
    float high = (-11.813438F * full + 12.844586F * full * root) +
                 light * (-7.5581149F * full + 1.8440955F * full * root);
    float curved = full > 255 ? 1.055F * full * quick_pow(light, 1 / 2.4F) - 0.055F * full
                              : low + light * light * high;
    return light <= 0.0031308F ? light * (12.92F * full) : curved;
}

// From an encoded value of 0 to 1. Within about a part in 100,000.
INLINED float srgb_light(float encoded) {
    static const float fit[] = {0.035896768F, 1.3350228F,  -0.79768643F,
                                0.75219327F,  -0.4317146F, 0.10629889F};
    float base = encoded * (1 / 1.055F) + 0.055F / 1.055F;
    float root = sqrtf(base);
    float rest = (fit[0] + fit[1] * root) +
                 base * ((fit[2] + fit[3] * root) + base * (fit[4] + fit[5] * root));
    return encoded <= 0.04045F ? encoded * (1 / 12.92F) : at_most(base * base * rest, 1);
}
