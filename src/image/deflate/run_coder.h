// A deflate for grainy frames, which looks for no matches but runs of one word. A search would
// find little else there, and spend its time on mispredicted branches.
#pragma once

#include "image/deflate/deflate_codes.h"
#include "image/deflate/row_changes.h"

enum { LONGEST_RUN = LONGEST_MATCH / WORD };

// For two literals.
typedef struct {
    uint32_t bits, length;
} PairCode;

typedef struct {
    Huffman huffman;
    uint32_t run_counts[LONGEST_RUN + 1];
    Code runs[LONGEST_RUN + 1];
    PairCode pairs[1 << 16];
    uint16_t changes[MOST_WORDS + 1];
} RunCoder;

// First the codes are fitted to a sample, which is added with no `writer` between these two calls.
// Returns about how many bytes the sample's literals and runs would take.
void run_coder_reset(RunCoder *coder);
size_t run_coder_fit(RunCoder *coder);

// Then, after this, they can write any number of blocks. See huffman_begin_block.
void run_coder_prepare(RunCoder *coder);

// Bytes take at most twice their size. There may be MOST_WORDS words, which end with the last byte.
void run_coder_add(RunCoder *coder, const uint8_t *bytes, size_t size, BitWriter *writer);
void run_coder_add_repeats(RunCoder *coder, uint8_t byte, size_t count, BitWriter *writer);

// For bytes that are known to be the same as those `distance` before them.
void run_coder_add_copy(RunCoder *coder, const uint8_t *bytes, size_t size, size_t distance,
                        BitWriter *writer);
