#include "image/exr/zip_steps.h"

#include "image/wide.h"

enum { BLOCK = 32 };

typedef uint8_t Bytes __attribute__((vector_size(16)));

INLINED void split_span(const uint8_t *restrict pairs, size_t count, uint8_t *restrict even,
                        uint8_t *restrict odd) {
    for (size_t i = 0; i < count; i++) {
        even[i] = (uint8_t)(pairs[2 * i] - (pairs - 2)[2 * i] + NO_STEP);
        odd[i] = (uint8_t)(pairs[2 * i + 1] - (pairs - 2)[2 * i + 1] + NO_STEP);
    }
}

WIDE void zip_take_later_steps(const uint8_t *pairs, size_t count, uint8_t *even, uint8_t *odd) {
    if (count <= BLOCK) {
        split_span(pairs + 2, count - 1, even + 1, odd + 1);
        return;
    }
    for (size_t next = 1; next < count; next += BLOCK) {
        size_t i = MIN(next, count - BLOCK);
        split_span(pairs + 2 * i, BLOCK, even + i, odd + i);
    }
}

void zip_take_steps(const uint8_t *chunk, size_t size, uint8_t *steps) {
    steps[0] = chunk[0];
    steps[size / 2] = (uint8_t)(chunk[1] - chunk[size - 2] + NO_STEP);
    zip_take_later_steps(chunk, size / 2, steps, steps + size / 2);
}

// Running sums, in as many turns as it takes to double up to the vector's length.
INLINED Bytes sum_up(Bytes steps) {
    const Bytes none = {0};
    steps += __builtin_shufflevector(none, steps, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
                                     27, 28, 29, 30);
    steps += __builtin_shufflevector(none, steps, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
                                     26, 27, 28, 29);
    steps += __builtin_shufflevector(none, steps, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                                     24, 25, 26, 27);
    return steps + __builtin_shufflevector(none, steps, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
                                           19, 20, 21, 22, 23);
}

INLINED void join_span(const uint8_t *restrict even, const uint8_t *restrict odd, size_t count,
                       uint8_t *restrict pairs) {
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = even[i];
        pairs[2 * i + 1] = odd[i];
    }
}

WIDE void zip_undo_steps(uint8_t *steps, size_t size, uint8_t *chunk) {
    uint8_t last = NO_STEP;
    size_t i = 0;
    for (Bytes bytes; i + sizeof bytes <= size; i += sizeof bytes) {
        memcpy(&bytes, steps + i, sizeof bytes);
        Bytes sums = sum_up(bytes - NO_STEP);
        bytes = sums + last;
        last += sums[sizeof sums - 1];
        memcpy(steps + i, &bytes, sizeof bytes);
    }
    for (; i < size; i++)
        steps[i] = last = (uint8_t)(last + steps[i] - NO_STEP);
    size_t count = size / 2;
    for (i = 0; i + BLOCK <= count; i += BLOCK)
        join_span(steps + i, steps + count + i, BLOCK, chunk + 2 * i);
    join_span(steps + i, steps + count + i, count - i, chunk + 2 * i);
}
