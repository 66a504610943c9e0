#include "image/png/deflate_codes.h"

enum { END_OF_BLOCK = 256, FIRST_LENGTH_SYMBOL = 257, LONGEST_MATCH_SYMBOL = 285 };

void bits_begin_stream(BitWriter *writer) {
    const Code deflate_with_32_kb_window = {0x0178, 16};
    bits_put(writer, deflate_with_32_kb_window);
}

void bits_end_stream(BitWriter *writer, uint32_t adler) {
    const Code empty_last_block = {3, 10};
    bits_put(writer, empty_last_block);
    bits_put(writer, (Code){0, (8 - writer->pending.length) % 8});
    bits_put(writer, (Code){GUINT32_SWAP_LE_BE(adler), 32});
}

// Lengths and distances are a symbol for their highest bits, then the others as they are.
static size_t split_number(size_t number, unsigned highest_bits, Code *rest) {
    rest->length = MAX(g_bit_storage(number), highest_bits) - highest_bits;
    rest->bits = number & ((1U << rest->length) - 1);
    return ((size_t)rest->length << (highest_bits - 1)) + (number >> rest->length);
}

void huffman_reset(Huffman *huffman) {
    memset(huffman->counts.lit_len_histogram, 0, sizeof huffman->counts.lit_len_histogram);
    memset(huffman->counts.dist_histogram, 0, sizeof huffman->counts.dist_histogram);
}

void huffman_count_match(Huffman *huffman, size_t length, size_t distance, size_t times) {
    Code rest;
    size_t symbol = length == LONGEST_MATCH
                        ? LONGEST_MATCH_SYMBOL
                        : FIRST_LENGTH_SYMBOL + split_number(length - SHORTEST_MATCH, 3, &rest);
    huffman->counts.lit_len_histogram[symbol] += times;
    huffman->counts.dist_histogram[split_number(distance - 1, 2, &rest)] += times;
}

void huffman_build(Huffman *huffman) {
    isal_create_hufftables(&huffman->tables, &huffman->counts);
}

void huffman_begin_block(const Huffman *huffman, BitWriter *writer) {
    const struct isal_hufftables *tables = &huffman->tables;
    const unsigned is_last_block = 1;
    bits_put(writer, (Code){tables->deflate_hdr[0] & ~is_last_block, 8});
    for (uint32_t i = 1; i < tables->deflate_hdr_count; i++)
        bits_put(writer, (Code){tables->deflate_hdr[i], 8});
    unsigned left = tables->deflate_hdr_extra_bits;
    bits_put(writer,
             (Code){tables->deflate_hdr[tables->deflate_hdr_count] & ((1U << left) - 1), left});
}

void huffman_end_block(const Huffman *huffman, BitWriter *writer) {
    bits_put(writer, huffman_literal(huffman, END_OF_BLOCK));
}

Code huffman_match(const Huffman *huffman, size_t length, size_t distance) {
    const struct isal_hufftables *tables = &huffman->tables;
    uint32_t entry = tables->len_table[length - SHORTEST_MATCH];
    Code rest;
    size_t symbol = split_number(distance - 1, 2, &rest);
    Code distance_code = {tables->dcodes[symbol], tables->dcodes_sizes[symbol]};
    return code_join((Code){entry >> 5, entry & 31}, code_join(distance_code, rest));
}
