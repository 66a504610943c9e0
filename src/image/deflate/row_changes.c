#include "image/deflate/row_changes.h"

enum { SPAN = 32 };

INLINED uint32_t count_changes(const uint8_t *row, size_t first) {
    uint32_t count = 0;
    for (size_t i = 0; i < SPAN; i++)
        count += row_word(row, first + i) != row_word(row, first + i - 1);
    return count;
}

INLINED size_t list_span(const uint8_t *row, size_t first, size_t length, uint16_t *changes,
                         size_t count) {
    uint32_t before = row_word(row, first - 1);
#pragma GCC unroll 8
    for (size_t i = first; i < first + length; i++) {
        uint32_t word = row_word(row, i);
        changes[count] = (uint16_t)i;
        count += word != before;
        before = word;
    }
    return count;
}

WIDE size_t row_list_changes(const uint8_t *row, size_t words, uint16_t *changes) {
    changes[0] = 0;
    size_t count = 1;
    size_t first = 1;
    for (; first + SPAN <= words; first += SPAN)
        if (count_changes(row, first) > 0)
            count = list_span(row, first, SPAN, changes, count);
    count = list_span(row, first, words - first, changes, count);
    changes[count] = (uint16_t)words;
    return count;
}

WIDE bool row_is_noise(const uint8_t *row, size_t words) {
    size_t repeats = 0;
    for (size_t first = 1; first + SPAN <= words && repeats <= words / 8; first += SPAN)
        repeats += SPAN - count_changes(row, first);
    return words > 8 * (size_t)SPAN && repeats <= words / 8;
}
