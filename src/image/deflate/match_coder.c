#include "image/deflate/match_coder.h"

enum { RUNS_IN_KEY = 3 };

void match_coder_begin(MatchCoder *coder) {
    huffman_reset(&coder->huffman);
    memset(coder->places, 0, sizeof coder->places);
    coder->window_end = coder->open_run = coder->token_count = 0;
    // Position 0, which the empty tables hold, is then out of reach.
    coder->window_position = FARTHEST_MATCH + 1;
}

static void add_token(MatchCoder *coder, size_t length, size_t distance) {
    huffman_count_match(&coder->huffman, length, distance, 1);
    coder->tokens[coder->token_count++] = (Token){(uint16_t)length, (uint16_t)distance};
}

static void shorten_open_run(MatchCoder *coder) {
    for (; coder->open_run >= LONGEST_MATCH + SHORTEST_MATCH; coder->open_run -= LONGEST_MATCH)
        add_token(coder, LONGEST_MATCH, WORD);
}

static void close_run(MatchCoder *coder) {
    if (!coder->open_run)
        return;
    shorten_open_run(coder);
    if (coder->open_run > LONGEST_MATCH) {
        add_token(coder, SHORTEST_MATCH, WORD);
        coder->open_run -= SHORTEST_MATCH;
    }
    add_token(coder, coder->open_run, WORD);
    coder->open_run = 0;
}

static void add_literals(MatchCoder *coder, const uint8_t *bytes, size_t count) {
    close_run(coder);
    for (size_t i = 0; i < count; i++) {
        huffman_count_literal(&coder->huffman, bytes[i]);
        coder->tokens[coder->token_count++] = (Token){0, bytes[i]};
    }
}

static void write_block(MatchCoder *coder, BitWriter *writer) {
    Huffman *huffman = &coder->huffman;
    huffman_build(huffman);
    huffman_begin_block(huffman, writer);
    for (const Token *token = coder->tokens; token < coder->tokens + coder->token_count; token++)
        bits_put(writer, token->length ? huffman_match(huffman, token->length, token->distance)
                                       : huffman_literal(huffman, token->distance));
    huffman_end_block(huffman, writer);
    huffman_reset(huffman);
    coder->token_count = 0;
}

// Returns where the line now lies.
static const uint8_t *append_to_window(MatchCoder *coder, const uint8_t *line, size_t size) {
    if (coder->window_end + size > sizeof coder->window) {
        size_t dropped = coder->window_end - FARTHEST_MATCH;
        memmove(coder->window, coder->window + dropped, FARTHEST_MATCH);
        coder->window_position += (uint32_t)dropped;
        coder->window_end = FARTHEST_MATCH;
    }
    coder->window_end += size;
    return memcpy(coder->window + coder->window_end - size, line, size);
}

// Notes the place of a run. Returns how far back the last run with the same key is.
static uint32_t swap_place(MatchCoder *coder, const uint8_t *row, size_t run, size_t run_count) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const uint16_t *changes = coder->changes;
    uint64_t hash = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < RUNS_IN_KEY; i++) {
        uint16_t next = changes[MIN(run + i, run_count - 1)];
        hash =
            (hash + ((uint64_t)(next - changes[run]) << 32 | row_word(row, next))) * golden_ratio;
    }
    uint32_t *place = &coder->places[hash >> (64 - MATCH_HASH_BITS)];
    uint32_t earlier = *place;
    *place = coder->window_position + (uint32_t)(row - coder->window) + WORD * changes[run];
    return *place - earlier;
}

static size_t matching_words(const uint8_t *here, size_t distance, size_t words_left) {
    size_t limit = distance > FARTHEST_MATCH ? 0 : MIN(words_left, LONGEST_MATCH / WORD);
    size_t words = 0;
    while (words < limit && row_word(here, words) == row_word(here - distance, words))
        words++;
    return words;
}

static void tokenise_row(MatchCoder *coder, const uint8_t *row, size_t words, size_t run_count) {
    size_t done = 0;
    for (size_t run = 0; run < run_count; run++) {
        uint32_t distance = swap_place(coder, row, run, run_count);
        size_t run_end = coder->changes[run + 1];
        if (done == coder->changes[run]) {
            const uint8_t *here = row + WORD * done;
            size_t matched = matching_words(here, distance, words - done);
            if (done + matched > run_end) {
                close_run(coder);
                add_token(coder, WORD * matched, distance);
                done += matched;
            } else {
                add_literals(coder, here, WORD);
                done++;
            }
        }
        if (done < run_end) {
            coder->open_run = WORD * (run_end - done);
            done = run_end;
        }
    }
}

void match_coder_add(MatchCoder *coder, const uint8_t *line, size_t line_bytes, BitWriter *writer) {
    line = append_to_window(coder, line, line_bytes);
    if (coder->open_run && memcmp(line, line - WORD, line_bytes) == 0) {
        coder->open_run += line_bytes;
        shorten_open_run(coder);
    } else {
        size_t words = line_bytes / WORD;
        add_literals(coder, line, 1);
        tokenise_row(coder, line + 1, words, row_list_changes(line + 1, words, coder->changes));
        shorten_open_run(coder);
    }
    if (coder->token_count >= BLOCK_TOKENS)
        write_block(coder, writer);
}

void match_coder_end(MatchCoder *coder, BitWriter *writer) {
    close_run(coder);
    write_block(coder, writer);
}
