// A deflate for grainy frames, which looks for no matches but runs of one word. A search would
// find little else there, and spend its time on mispredicted branches.
#pragma once

#include "image/png/deflate_codes.h"
#include "image/png/row_changes.h"

enum { LONGEST_RUN = LONGEST_MATCH / WORD };

typedef struct {
    Huffman huffman;
    Code runs[LONGEST_RUN + 1];
    uint32_t pair_bits[1 << 16];
    uint8_t pair_lengths[1 << 16];
    uint16_t changes[MOST_WORDS + 1];
} RunCoder;

// Fits the codes to a sample of lines, which are PNG rows with their filter bytes.
// Returns about how many bytes the sample would take.
size_t run_coder_train(RunCoder *coder, const uint8_t *lines, size_t line_bytes, int count);

// These write one block. A line takes at most twice its size.
void run_coder_begin(RunCoder *coder, BitWriter *writer);
void run_coder_add(RunCoder *coder, const uint8_t *line, size_t line_bytes, BitWriter *writer);
void run_coder_end(const RunCoder *coder, BitWriter *writer);
