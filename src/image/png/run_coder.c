#include "image/png/run_coder.h"

static void count_symbols(RunCoder *coder, const uint8_t *line, size_t words, uint32_t *runs) {
    const uint8_t *row = line + 1;
    huffman_count_literal(&coder->huffman, line[0]);
    size_t count = row_list_changes(row, words, coder->changes);
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < WORD; byte++)
            huffman_count_literal(&coder->huffman, row[WORD * (size_t)coder->changes[i] + byte]);
        size_t run = coder->changes[i + 1] - coder->changes[i] - 1U;
        for (; run > LONGEST_RUN; run -= LONGEST_RUN)
            runs[LONGEST_RUN]++;
        runs[run]++;
    }
}

size_t run_coder_train(RunCoder *coder, const uint8_t *lines, size_t line_bytes, int count) {
    Huffman *huffman = &coder->huffman;
    huffman_reset(huffman);
    uint32_t runs[LONGEST_RUN + 1] = {0};
    for (int i = 0; i < count; i++)
        count_symbols(coder, lines + (size_t)i * line_bytes, line_bytes / WORD, runs);
    for (size_t words = 1; words <= LONGEST_RUN; words++)
        huffman_count_match(huffman, WORD * words, WORD, runs[words]);
    huffman_build(huffman);
    size_t bits = 0;
    for (size_t words = 1; words <= LONGEST_RUN; words++) {
        coder->runs[words] = huffman_match(huffman, WORD * words, WORD);
        bits += runs[words] * coder->runs[words].length;
    }
    for (size_t byte = 0; byte <= UINT8_MAX; byte++)
        bits += huffman->counts[byte] * huffman_literal(huffman, byte).length;
    return bits / 8;
}

void run_coder_begin(RunCoder *coder, BitWriter *writer) {
    const Huffman *huffman = &coder->huffman;
    for (size_t second = 0; second <= UINT8_MAX; second++) {
        for (size_t first = 0; first <= UINT8_MAX; first++) {
            Code pair =
                code_join(huffman_literal(huffman, first), huffman_literal(huffman, second));
            coder->pair_bits[second << 8 | first] = (uint32_t)pair.bits;
            coder->pair_lengths[second << 8 | first] = (uint8_t)pair.length;
        }
    }
    huffman_begin_block(huffman, writer);
}

static inline Code pair_code(const RunCoder *coder, uint16_t pair) {
    return (Code){coder->pair_bits[pair], coder->pair_lengths[pair]};
}

// Listing the runs first keeps this loop free of branches that are hard to predict.
void run_coder_add(RunCoder *coder, const uint8_t *line, size_t line_bytes, BitWriter *writer) {
    const uint8_t *row = line + 1;
    const uint16_t *end = coder->changes + row_list_changes(row, line_bytes / WORD, coder->changes);
    BitWriter out = *writer; // a copy, so that it stays in registers
    bits_put(&out, huffman_literal(&coder->huffman, line[0]));
    for (const uint16_t *change = coder->changes; change < end; change++) {
        uint32_t word = row_word(row, *change);
        Code low = pair_code(coder, (uint16_t)word);
        Code high = pair_code(coder, (uint16_t)(word >> 16));
        size_t run = change[1] - change[0] - 1U;
        if (G_LIKELY(run <= LONGEST_RUN &&
                     low.length + high.length + coder->runs[run].length <= MOST_BITS_AT_ONCE)) {
            bits_put(&out, code_join(code_join(low, high), coder->runs[run]));
            continue;
        }
        bits_put(&out, low);
        bits_put(&out, high);
        for (; run > LONGEST_RUN; run -= LONGEST_RUN)
            bits_put(&out, coder->runs[LONGEST_RUN]);
        bits_put(&out, coder->runs[run]);
    }
    *writer = out;
}

void run_coder_end(const RunCoder *coder, BitWriter *writer) {
    huffman_end_block(&coder->huffman, writer);
}
