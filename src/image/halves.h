// 16-bit floats, converted with no branches so that loops over them become vector code.
#pragma once

#include "image/wide.h"

#define LARGEST_HALF 65504.0F

// The nearest, and never infinite.
INLINED uint32_t half_of_float(float value) {
    uint32_t sign = bits_of_float(value) & 0x80000000U;
    float size = at_most(float_of_bits(bits_of_float(value) ^ sign), LARGEST_HALF);
    uint32_t bits = bits_of_float(size);
    uint32_t normal = (bits - (112U << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
    // The last bit of 0.5 is worth the smallest half.
    uint32_t subnormal = bits_of_float(size + 0.5F) - bits_of_float(0.5F);
    return (size < 0x1p-14F ? subnormal : normal) | sign >> 16;
}

INLINED float float_of_half(uint32_t half) {
    int32_t size = (int32_t)(half & 0x7fff);
    uint32_t normal = ((uint32_t)size << 13) + (size >= 0x7c00 ? 224U << 23 : 112U << 23);
    uint32_t subnormal = bits_of_float((float)size * 0x1p-24F);
    return float_of_bits((size < 0x400 ? subnormal : normal) | (half & 0x8000) << 16);
}
