#include "image/deflate/run_coder.h"

#include "image/wide.h"

void run_coder_reset(RunCoder *coder) {
    huffman_reset(&coder->huffman);
    memset(coder->run_counts, 0, sizeof coder->run_counts);
}

size_t run_coder_fit(RunCoder *coder) {
    Huffman *huffman = &coder->huffman;
    const uint32_t *runs = coder->run_counts;
    for (size_t words = 1; words <= LONGEST_RUN; words++)
        huffman_count_match(huffman, WORD * words, WORD, runs[words]);
    huffman_build(huffman);
    size_t bits = 0;
    coder->runs[0] = (Code){0};
    for (size_t words = 1; words <= LONGEST_RUN; words++) {
        coder->runs[words] = huffman_match(huffman, WORD * words, WORD);
        bits += runs[words] * coder->runs[words].length;
    }
    for (size_t byte = 0; byte <= UINT8_MAX; byte++)
        bits += huffman->counts[byte] * huffman_literal(huffman, byte).length;
    return bits / 8;
}

void run_coder_prepare(RunCoder *coder) {
    const Huffman *huffman = &coder->huffman;
    for (size_t second = 0; second <= UINT8_MAX; second++) {
        for (size_t first = 0; first <= UINT8_MAX; first++) {
            Code pair =
                code_join(huffman_literal(huffman, first), huffman_literal(huffman, second));
            coder->pairs[second << 8 | first] = (PairCode){(uint32_t)pair.bits, pair.length};
        }
    }
}

INLINED Code pair_code(const RunCoder *coder, uint16_t pair) {
    return (Code){coder->pairs[pair].bits, coder->pairs[pair].length};
}

static void add_literals(RunCoder *coder, const uint8_t *bytes, size_t count, BitWriter *writer) {
    for (size_t i = 0; i < count; i++)
        if (writer)
            bits_put(writer, huffman_literal(&coder->huffman, bytes[i]));
        else
            huffman_count_literal(&coder->huffman, bytes[i]);
}

INLINED void write_run(const RunCoder *coder, size_t words, BitWriter *writer) {
    for (; words > LONGEST_RUN; words -= LONGEST_RUN)
        bits_put(writer, coder->runs[LONGEST_RUN]);
    bits_put(writer, coder->runs[words]);
}

static void count_run(RunCoder *coder, size_t words) {
    coder->run_counts[LONGEST_RUN] += (uint32_t)(words / LONGEST_RUN);
    coder->run_counts[words % LONGEST_RUN]++;
}

static void count_words(RunCoder *coder, const uint8_t *row, const uint16_t *end) {
    for (const uint16_t *change = coder->changes; change < end; change++) {
        add_literals(coder, row + WORD * (size_t)*change, WORD, NULL);
        count_run(coder, change[1] - change[0] - 1U);
    }
}

// Listing the runs first keeps this loop free of branches that are hard to predict.
WIDE static void write_words(const RunCoder *coder, const uint8_t *row, const uint16_t *end,
                             BitWriter *writer) {
    BitWriter out = *writer; // a copy, so that it stays in registers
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
        write_run(coder, run, &out);
    }
    *writer = out;
}

// For noise, whose few runs are not worth looking for.
WIDE static void write_literal_words(const RunCoder *coder, const uint8_t *row, size_t words,
                                     BitWriter *writer) {
    BitWriter out = *writer;
    for (size_t i = 0; i < words; i++) {
        uint32_t word = row_word(row, i);
        Code low = pair_code(coder, (uint16_t)word);
        Code high = pair_code(coder, (uint16_t)(word >> 16));
        if (G_LIKELY(low.length + high.length <= MOST_BITS_AT_ONCE)) {
            bits_put(&out, code_join(low, high));
        } else {
            bits_put(&out, low);
            bits_put(&out, high);
        }
    }
    *writer = out;
}

void run_coder_add(RunCoder *coder, const uint8_t *bytes, size_t size, BitWriter *writer) {
    add_literals(coder, bytes, size % WORD, writer);
    if (size < WORD)
        return;
    const uint8_t *row = bytes + size % WORD;
    if (writer && row_is_noise(row, size / WORD)) {
        write_literal_words(coder, row, size / WORD, writer);
        return;
    }
    const uint16_t *end = coder->changes + row_list_changes(row, size / WORD, coder->changes);
    if (writer)
        write_words(coder, row, end, writer);
    else
        count_words(coder, row, end);
}

void run_coder_add_repeats(RunCoder *coder, uint8_t byte, size_t count, BitWriter *writer) {
    uint8_t literals[2 * WORD];
    memset(literals, byte, sizeof literals);
    size_t literal_count = MIN(count, WORD + count % WORD);
    add_literals(coder, literals, literal_count, writer);
    if (writer)
        write_run(coder, (count - literal_count) / WORD, writer);
    else
        count_run(coder, (count - literal_count) / WORD);
}

void run_coder_add_copy(RunCoder *coder, const uint8_t *bytes, size_t size, size_t distance,
                        BitWriter *writer) {
    size_t done = 0;
    while (size - done >= SHORTEST_MATCH) {
        size_t length = MIN(size - done, LONGEST_MATCH);
        if (writer)
            bits_put(writer, huffman_match(&coder->huffman, length, distance));
        else
            huffman_count_match(&coder->huffman, length, distance, 1);
        done += length;
    }
    add_literals(coder, bytes + done, size - done, writer);
}
