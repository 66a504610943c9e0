// Writes the bits of a deflate stream (RFC 1951).
#pragma once

#include <glib.h>
#include <string.h>

#include "image/deflate/prefix_code.h"
#include "image/wide.h"

enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 258, FARTHEST_MATCH = 32768, MOST_BITS_AT_ONCE = 56 };

enum { DISTANCE_SYMBOLS = 30, MOST_BLOCK_HEADER_BYTES = 320 };

typedef struct {
    uint8_t *next; // writes reach 8 bytes past it
    Code pending;  // less than a byte
} BitWriter;

INLINED void bits_put(BitWriter *writer, Code code) {
    Code all = code_join(writer->pending, code);
    uint64_t bytes = GUINT64_TO_LE(all.bits);
    memcpy(writer->next, &bytes, sizeof bytes);
    writer->next += all.length / 8;
    writer->pending = (Code){all.bits >> (all.length & ~7U), all.length % 8};
}

// Puts all that `other` has written, which began at `start`.
void bits_append(BitWriter *writer, const uint8_t *start, const BitWriter *other);

// The zlib frame around the blocks.
void bits_begin_stream(BitWriter *writer);
void bits_end_stream(BitWriter *writer, uint32_t adler);

// Count the symbols, build the codes, then write a block. What was not counted gets a code too.
typedef struct {
    // The symbols of literals and lengths, then those of distances.
    uint32_t counts[MOST_SYMBOLS + DISTANCE_SYMBOLS];
    Code codes[MOST_SYMBOLS + DISTANCE_SYMBOLS];
    Code lengths[LONGEST_MATCH + 1]; // a match's length with its extra bits
} Huffman;

void huffman_reset(Huffman *huffman);
void huffman_count_match(Huffman *huffman, size_t length, size_t distance, uint32_t times);
void huffman_build(Huffman *huffman);
void huffman_begin_block(const Huffman *huffman, BitWriter *writer);
void huffman_end_block(const Huffman *huffman, BitWriter *writer);
Code huffman_match(const Huffman *huffman, size_t length, size_t distance);

static inline void huffman_count_literal(Huffman *huffman, uint8_t byte) {
    huffman->counts[byte]++;
}

static inline Code huffman_literal(const Huffman *huffman, size_t symbol) {
    return huffman->codes[symbol];
}
