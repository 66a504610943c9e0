#include "image/deflate/deflate_codes.h"

#include <stdbool.h>

enum { END_OF_BLOCK = 256, FIRST_LENGTH_SYMBOL = 257, LONGEST_MATCH_SYMBOL = 285 };

void bits_append(BitWriter *writer, const uint8_t *start, const BitWriter *other) {
    const ptrdiff_t step = MOST_BITS_AT_ONCE / 8;
    for (; other->next - start >= step; start += step) {
        uint64_t bytes = 0;
        memcpy(&bytes, start, sizeof bytes);
        bits_put(writer, (Code){GUINT64_FROM_LE(bytes) << 8 >> 8, MOST_BITS_AT_ONCE});
    }
    for (; start < other->next; start++)
        bits_put(writer, (Code){*start, 8});
    bits_put(writer, other->pending);
}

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

static size_t length_symbol(size_t length, Code *rest) {
    *rest = (Code){0};
    return length == LONGEST_MATCH
               ? LONGEST_MATCH_SYMBOL
               : FIRST_LENGTH_SYMBOL + split_number(length - SHORTEST_MATCH, 3, rest);
}

static size_t distance_symbol(size_t distance, Code *rest) {
    return MOST_SYMBOLS + split_number(distance - 1, 2, rest);
}

void huffman_reset(Huffman *huffman) {
    memset(huffman->counts, 0, sizeof huffman->counts);
}

void huffman_count_match(Huffman *huffman, size_t length, size_t distance, uint32_t times) {
    Code rest;
    huffman->counts[length_symbol(length, &rest)] += times;
    huffman->counts[distance_symbol(distance, &rest)] += times;
}

void huffman_build(Huffman *huffman) {
    prefix_code_build(huffman->counts, MOST_SYMBOLS, LONGEST_CODE, huffman->codes);
    prefix_code_build(huffman->counts + MOST_SYMBOLS, DISTANCE_SYMBOLS, LONGEST_CODE,
                      huffman->codes + MOST_SYMBOLS);
    for (size_t length = SHORTEST_MATCH; length <= LONGEST_MATCH; length++) {
        Code rest;
        size_t symbol = length_symbol(length, &rest);
        huffman->lengths[length] = code_join(huffman->codes[symbol], rest);
    }
}

// A block's header lists the lengths of its codes, in a Huffman code of their own.
enum { HEADER_SYMBOLS = 19, LONGEST_HEADER_CODE = 7 };
enum { REPEAT_SYMBOL = 16, FEWEST_REPEATS = 3, MOST_REPEATS = 6 };

// Returns the symbol that lists the length of code *index, and moves past all that it stands for.
static unsigned next_header_symbol(const Huffman *huffman, size_t *index, Code *rest) {
    const Code *codes = huffman->codes + *index;
    size_t most = *index ? MIN(MOST_REPEATS, G_N_ELEMENTS(huffman->codes) - *index) : 0;
    size_t repeats = 0;
    while (repeats < most && codes[repeats].length == codes[-1].length)
        repeats++;
    bool is_repeat = repeats >= FEWEST_REPEATS;
    *index += is_repeat ? repeats : 1;
    *rest = is_repeat ? (Code){repeats - FEWEST_REPEATS, 2} : (Code){0};
    return is_repeat ? REPEAT_SYMBOL : codes->length;
}

void huffman_begin_block(const Huffman *huffman, BitWriter *writer) {
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[HEADER_SYMBOLS] = {0};
    Code rest;
    for (size_t i = 0; i < G_N_ELEMENTS(huffman->codes);)
        counts[next_header_symbol(huffman, &i, &rest)]++;
    Code codes[HEADER_SYMBOLS];
    prefix_code_build(counts, HEADER_SYMBOLS, LONGEST_HEADER_CODE, codes);

    const Code block_with_own_codes = {4, 3};
    bits_put(writer, block_with_own_codes);
    bits_put(writer, (Code){MOST_SYMBOLS - FIRST_LENGTH_SYMBOL, 5});
    bits_put(writer, (Code){DISTANCE_SYMBOLS - 1, 5});
    bits_put(writer, (Code){HEADER_SYMBOLS - 4, 4});
    for (size_t i = 0; i < HEADER_SYMBOLS; i++)
        bits_put(writer, (Code){codes[order[i]].length, 3});
    for (size_t i = 0; i < G_N_ELEMENTS(huffman->codes);) {
        unsigned symbol = next_header_symbol(huffman, &i, &rest);
        bits_put(writer, code_join(codes[symbol], rest));
    }
}

void huffman_end_block(const Huffman *huffman, BitWriter *writer) {
    bits_put(writer, huffman_literal(huffman, END_OF_BLOCK));
}

Code huffman_match(const Huffman *huffman, size_t length, size_t distance) {
    Code rest;
    size_t symbol = distance_symbol(distance, &rest);
    return code_join(huffman->lengths[length], code_join(huffman->codes[symbol], rest));
}
