// Four numbers at once: four samples of a pixel, or four pixels of a row.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/vector.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { LANES = 4, ALL_LANES = (1 << LANES) - 1 };

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Flags __attribute__((vector_size(4 * LANES))); // all bits of a lane, or none

#define SHARED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

SHARED Floats splat(float value) {
    return (Floats){value, value, value, value};
}

SHARED Floats pick(Flags mask, Floats chosen, Floats other) {
    return (Floats)((mask & (Flags)chosen) | (~mask & (Flags)other));
}

SHARED Floats only(Flags mask, Floats values) {
    return (Floats)(mask & (Flags)values);
}

SHARED Flags below(Floats a, Floats b) {
    return a < b;
}

SHARED Flags not_above(Floats a, Floats b) {
    return a <= b;
}

SHARED Floats magnitude(Floats values) {
    return (Floats)((Flags)values & INT32_MAX);
}

// `lesser` and `greater` give `b` where either is not a number.
#ifdef __SSE__
SHARED Floats lesser(Floats a, Floats b) {
    return _mm_min_ps(a, b);
}

SHARED Floats greater(Floats a, Floats b) {
    return _mm_max_ps(a, b);
}

SHARED Floats square_root(Floats a) {
    return _mm_sqrt_ps(a);
}

SHARED int lanes_in(Flags mask) {
    return _mm_movemask_ps((Floats)mask);
}
#else
SHARED Floats lesser(Floats a, Floats b) {
    return pick(a < b, a, b);
}

SHARED Floats greater(Floats a, Floats b) {
    return pick(a > b, a, b);
}

SHARED Floats square_root(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

SHARED int lanes_in(Flags mask) {
    mask &= (Flags){1, 2, 4, 8};
    return mask[0] | mask[1] | mask[2] | mask[3];
}
#endif

SHARED float sum_of_lanes(Floats values) {
    return values[0] + values[1] + (values[2] + values[3]);
}

SHARED float least_lane(Floats values) {
    values = lesser(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return lesser(values, __builtin_shufflevector(values, values, 1, 0, 3, 2))[0];
}

SHARED float greatest_lane(Floats values) {
    values = greater(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return greater(values, __builtin_shufflevector(values, values, 1, 0, 3, 2))[0];
}

// To a multiple of `step`, a power of two, for up to 4 million steps either side of 0.
SHARED Floats rounded(Floats values, float step) {
    return values + 0x1.8p23F * step - 0x1.8p23F * step;
}

SHARED Floats rounded_up(Floats values) {
    Floats whole = rounded(values, 1);
    return whole + only(whole < values, splat(1));
}

SHARED Floats rounded_down(Floats values) {
    Floats whole = rounded(values, 1);
    return whole - only(whole > values, splat(1));
}

typedef struct {
    Floats at[LANES];
} Square;

SHARED Square transposed(const Floats rows[LANES]) {
    Floats a = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    Floats b = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    Floats c = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    Floats d = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    return (Square){
        {__builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
         __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)}};
}

// Each row's lanes, added up.
SHARED Floats sums_of(const Floats rows[LANES]) {
    Floats a = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5) +
               __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    Floats b = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5) +
               __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    return __builtin_shufflevector(a, b, 0, 1, 4, 5) + __builtin_shufflevector(a, b, 2, 3, 6, 7);
}

// A point, a direction or a colour in each lane.
typedef struct {
    Floats x, y, z;
} Triple;

SHARED Triple triple_splat(const float values[3]) {
    return (Triple){splat(values[0]), splat(values[1]), splat(values[2])};
}

SHARED vec3s triple_lane(Triple values, int lane) {
    return (vec3s){{values.x[lane], values.y[lane], values.z[lane]}};
}

SHARED void triple_put(Triple *values, int lane, vec3s value) {
    values->x[lane] = value.x;
    values->y[lane] = value.y;
    values->z[lane] = value.z;
}

SHARED Triple triple_scale(Triple a, Floats factor) {
    return (Triple){a.x * factor, a.y * factor, a.z * factor};
}

// a + b * factor
SHARED Triple triple_step(Triple a, Triple b, Floats factor) {
    return (Triple){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

SHARED Triple triple_sub(Triple a, Triple b) {
    return (Triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

SHARED Floats triple_dot(Triple a, Triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SHARED Triple triple_cross(Triple a, Triple b) {
    return (Triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SHARED Triple triple_unit(Triple a) {
    return triple_scale(a, 1 / square_root(greater(triple_dot(a, a), splat(1e-30F))));
}

// A linear function of a point: one row of a matrix.
typedef struct {
    Triple gain;
    Floats offset;
} Linear;

SHARED Floats linear_at(const Linear *row, Triple point) {
    return triple_dot(row->gain, point) + row->offset;
}

SHARED Linear linear_step(Linear a, Linear b, Floats factor) {
    return (Linear){triple_step(a.gain, b.gain, factor), a.offset + b.offset * factor};
}
