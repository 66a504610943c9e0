#include "image/png/row_changes.h"

enum { SPAN = 32 };

static inline size_t list_span(const uint8_t *row, size_t first, size_t length, uint16_t *changes,
                               size_t count) {
#pragma GCC unroll 8
    for (size_t i = first; i < first + length; i++) {
        changes[count] = (uint16_t)i;
        count += row_word(row, i) != row_word(row, i - 1);
    }
    return count;
}

size_t row_list_changes(const uint8_t *row, size_t words, uint16_t *changes) {
    changes[0] = 0;
    size_t count = 1;
    size_t first = 1;
    for (; first + SPAN <= words; first += SPAN)
        if (memcmp(row + WORD * first, row + WORD * (first - 1), (size_t)WORD * SPAN) != 0)
            count = list_span(row, first, SPAN, changes, count);
    count = list_span(row, first, words - first, changes, count);
    changes[count] = (uint16_t)words;
    return count;
}
