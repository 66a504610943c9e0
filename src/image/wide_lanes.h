// Vectors for WIDE functions. Each lane is worked out on its own, with only the operations that
// IEEE 754 rounds exactly, so every CPU gives the same bits.
#pragma once

#include <math.h>
#include <stddef.h>

#include "image/wide.h"

typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t IntLanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t IntQuad __attribute__((vector_size(16), aligned(4), may_alias));

#define LANE_NUMBERS ((Lanes){0, 1, 2, 3, 4, 5, 6, 7})
#define LERP(from, to, share) ((from) + ((to) - (from)) * (share))
#define SHUFFLE __builtin_shufflevector
#define EACH_LANE(Type, count, expression)                                                         \
    Type result = {0};                                                                             \
    for (int i = 0; i < (count); i++)                                                              \
        result[i] = (expression);                                                                  \
    return result

INLINED Lanes lanes_of(float value) {
    return (Lanes){value, value, value, value, value, value, value, value};
}

INLINED Lanes lanes_min(Lanes a, Lanes b) {
    EACH_LANE(Lanes, 8, a[i] < b[i] ? a[i] : b[i]);
}

INLINED Lanes lanes_max(Lanes a, Lanes b) {
    EACH_LANE(Lanes, 8, a[i] > b[i] ? a[i] : b[i]);
}

INLINED Lanes lanes_sqrt(Lanes a) {
    EACH_LANE(Lanes, 8, sqrtf(a[i]));
}

INLINED Lanes lanes_abs(Lanes a) {
    return (Lanes)((IntLanes)a & INT32_MAX);
}

// A NaN gives `least`.
INLINED Lanes lanes_clamp(Lanes a, float least, float most) {
    return lanes_min(lanes_max(a, lanes_of(least)), lanes_of(most));
}

INLINED Lanes lanes_choose(IntLanes mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (IntLanes)yes) | (~mask & (IntLanes)no));
}

INLINED Lanes lanes_from_ints(IntLanes a) {
    return __builtin_convertvector(a, Lanes);
}

INLINED float lanes_sum(Lanes a) {
    return ((a[0] + a[1]) + (a[2] + a[3])) + ((a[4] + a[5]) + (a[6] + a[7]));
}

INLINED float lanes_greatest(Lanes a) {
    a = lanes_max(a, SHUFFLE(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = lanes_max(a, SHUFFLE(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    return MAX(a[0], a[1]);
}

// Turns 8 cells into a row of each quantity, or back. The strides are in vectors.
INLINED void lanes_transpose(const Lanes *from, ptrdiff_t from_stride, Lanes *to,
                             ptrdiff_t to_stride) {
    Lanes pairs[8];
    Lanes fours[8];
#pragma GCC unroll 4
    for (int i = 0; i < 8; i += 2) {
        Lanes a = from[i * from_stride];
        Lanes b = from[(i + 1) * from_stride];
        pairs[i] = SHUFFLE(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1] = SHUFFLE(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 8; i += 2) {
        int first = (i & 4) + (i >> 1 & 1);
        fours[i] = SHUFFLE(pairs[first], pairs[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        fours[i + 1] = SHUFFLE(pairs[first], pairs[first + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        to[i * to_stride] = SHUFFLE(fours[i], fours[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        to[(i + 4) * to_stride] = SHUFFLE(fours[i], fours[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

INLINED Quad quad_min(Quad a, Quad b) {
    EACH_LANE(Quad, 4, a[i] < b[i] ? a[i] : b[i]);
}

INLINED Quad quad_max(Quad a, Quad b) {
    EACH_LANE(Quad, 4, a[i] > b[i] ? a[i] : b[i]);
}

INLINED Quad quad_from_ints(IntQuad a) {
    return __builtin_convertvector(a, Quad);
}

// Rounds down what is above -1024.
INLINED IntQuad quad_floor(Quad a) {
    return __builtin_convertvector(a + 1024, IntQuad) - 1024;
}

// A bit for each lane that is set.
INLINED unsigned lanes_bits(IntLanes mask) {
#ifdef __SSE__
    return (unsigned)(__builtin_ia32_movmskps((Quad)SHUFFLE(mask, mask, 0, 1, 2, 3)) |
                      __builtin_ia32_movmskps((Quad)SHUFFLE(mask, mask, 4, 5, 6, 7)) << 4);
#else
    unsigned bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= mask[i] & 1U << i;
    return bits;
#endif
}
