// EXR's ZIP compression (see zip_steps.h) by way of the run coder, with codes for each half.
#pragma once

#include <stdbool.h>

#include "image/deflate/run_coder.h"

typedef struct {
    RunCoder coder;
    BitWriter bits, *writer; // no writer while sampling
    uint32_t adler;
    size_t size;
    size_t open_run;              // steps of nothing that are not yet coded
    uint8_t last;                 // byte, before its step was taken
    uint8_t line[MOST_WORDS + 1]; // the latest steps at each place in a line
} ZipHalf;

typedef struct {
    ZipHalf halves[2];
} QuickZip;

// First a sample of lines is added between these two, and then each chunk's between the next two.
void quick_zip_begin_sample(QuickZip *zip);
void quick_zip_end_sample(QuickZip *zip);

// `out` and `scratch` need quick_zip_capacity bytes each. The end gives the size of the stream.
void quick_zip_begin(QuickZip *zip, uint8_t last_even_byte, uint8_t *out, uint8_t *scratch);
size_t quick_zip_end(QuickZip *zip, const uint8_t *out, const uint8_t *scratch);

static inline size_t quick_zip_capacity(size_t chunk_bytes) {
    return 2 * chunk_bytes + 4 * (size_t)MOST_BLOCK_HEADER_BYTES;
}

// A line is one row of one channel. Sizes and places within it are even numbers of bytes.
void quick_zip_add_zeros(QuickZip *zip, size_t size);

// If the line before had bytes added at just this place too, `line_bytes` may be the size of both,
// and a grey picture's channels are then stored once. Else it is 0.
void quick_zip_add(QuickZip *zip, const uint8_t *bytes, size_t size, size_t place,
                   size_t line_bytes);
