// Canonical Huffman codes as deflate writes them (RFC 1951, section 3.2.2).
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "image/wide.h"

enum { MOST_SYMBOLS = 286, LONGEST_CODE = 15 };

// The first bit to be written is the lowest.
typedef struct {
    uint64_t bits;
    unsigned length;
} Code;

INLINED Code code_join(Code first, Code second) {
    return (Code){first.bits | second.bits << first.length, first.length + second.length};
}

// Gives each of two or more symbols a code of at most `longest` bits, even if its count is 0.
void prefix_code_build(const uint32_t *counts, size_t symbols, unsigned longest, Code *codes);
