// A filtered row as runs of equal words. A word is four bytes: a pixel, or half a 16-bit one.
#pragma once

#include <string.h>

#include "image/image.h"
#include "image/wide.h"

enum { WORD = 4, MOST_WORDS = 2 * IMAGE_MAX_SIDE };

INLINED uint32_t row_word(const uint8_t *row, size_t index) {
    uint32_t word = 0;
    memcpy(&word, row + WORD * index, WORD);
    return GUINT32_FROM_LE(word);
}

// Lists the index of the first word of each run, then `words`. Returns the number of runs.
size_t row_list_changes(const uint8_t *row, size_t words, uint16_t *changes);

// Whether so few words repeat the one before that runs would save next to nothing.
bool row_is_noise(const uint8_t *row, size_t words);
