// For loops over pixels that the compiler turns into vector code. It does so at -O2 where a loop
// has a fixed length, calls only INLINED functions, and stores through `restrict` pointers.
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

// Compiles a function for CPUs with AVX2 as well. Both versions give the same bits. A build that is
// for such CPUs already needs one version, and GCC 12 fails to make a narrower one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__AVX2__)
#define WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WIDE
#endif

#define INLINED static inline __attribute__((always_inline))

INLINED uint32_t bits_of_float(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINED float float_of_bits(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// For a bound that is not negative. Such floats are ordered as their bits are, and comparing those
// takes one instruction, where compilers make several of fmaxf or a choice between floats.
INLINED float at_least(float value, float bound) {
    return float_of_bits(
        (uint32_t)MAX((int32_t)bits_of_float(value), (int32_t)bits_of_float(bound)));
}

INLINED float at_most(float value, float bound) {
    return float_of_bits(
        (uint32_t)MIN((int32_t)bits_of_float(value), (int32_t)bits_of_float(bound)));
}

// Even for a NaN.
INLINED float saturated(float value) {
    return at_most(at_least(value, 0), 1);
}
