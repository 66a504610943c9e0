// A deflate for smooth and sparse frames. It looks for matches only where a run begins, by the
// runs that follow. A search at every byte spends its time inside runs, and is led astray by them.
#pragma once

#include "image/deflate/deflate_codes.h"
#include "image/deflate/row_changes.h"

enum { BLOCK_TOKENS = 16384, MATCH_HASH_BITS = 13, MOST_LINE_BYTES = WORD * MOST_WORDS + 1 };

// A match, or with `length` 0 the literal byte in `distance`.
typedef struct {
    uint16_t length, distance;
} Token;

typedef struct {
    Huffman huffman;
    uint8_t window[2 * (FARTHEST_MATCH + MOST_LINE_BYTES)];
    size_t window_end;
    uint32_t window_position;              // in the stream, of the window's first byte
    uint32_t places[1 << MATCH_HASH_BITS]; // in the stream, by hash
    uint16_t changes[MOST_WORDS + 1];
    size_t open_run; // bytes that repeat the word before them and have no token yet
    Token tokens[BLOCK_TOKENS + MOST_LINE_BYTES + 2];
    size_t token_count;
} MatchCoder;

// The most that one call of match_coder_add or match_coder_end writes.
enum {
    MATCH_CODER_MOST_BYTES = 6 * BLOCK_TOKENS + 2 * MOST_LINE_BYTES + 2 * MOST_BLOCK_HEADER_BYTES
};

// A line is a PNG row with its filter byte.
void match_coder_begin(MatchCoder *coder);
void match_coder_add(MatchCoder *coder, const uint8_t *line, size_t line_bytes, BitWriter *writer);
void match_coder_end(MatchCoder *coder, BitWriter *writer);
