#include "image/exr/quick_zip.h"

#include <libdeflate.h>

#include "image/exr/zip_steps.h"

enum { ADLER_MODULUS = 65521 };

// The checksum of two stretches of bytes from that of each.
static uint32_t join_adlers(uint32_t first, uint32_t second, uint64_t second_size) {
    uint64_t first_sum = (first & UINT16_MAX) + ADLER_MODULUS - 1;
    uint64_t sum = first_sum + (second & UINT16_MAX);
    uint64_t sum_of_sums = (first >> 16) + (second >> 16) + second_size * first_sum;
    return (uint32_t)(sum % ADLER_MODULUS | sum_of_sums % ADLER_MODULUS << 16);
}

static void close_run(ZipHalf *half) {
    uint64_t count = half->open_run;
    uint64_t sum = (1 + NO_STEP * count) % ADLER_MODULUS;
    uint64_t sum_of_sums = count + NO_STEP / 2 * count % ADLER_MODULUS * (count + 1);
    half->adler =
        join_adlers(half->adler, (uint32_t)(sum | sum_of_sums % ADLER_MODULUS << 16), count);
    run_coder_add_repeats(&half->coder, NO_STEP, count, half->writer);
    half->open_run = 0;
}

// With a `distance`, all but the first are the same as those so far back.
static void add_steps(ZipHalf *half, const uint8_t *steps, size_t count, size_t distance) {
    close_run(half);
    half->adler = libdeflate_adler32(half->adler, steps, count);
    run_coder_add(&half->coder, steps, distance ? 1 : count, half->writer);
    if (distance)
        run_coder_add_copy(&half->coder, steps + 1, count - 1, distance, half->writer);
}

void quick_zip_add_zeros(QuickZip *zip, size_t size) {
    for (ZipHalf *half = zip->halves; half < zip->halves + 2 && size > 0; half++) {
        if (half->last)
            add_steps(half, &(uint8_t){(uint8_t)(NO_STEP - half->last)}, 1, 0);
        half->open_run += size / 2 - (half->last != 0);
        half->size += size / 2;
        half->last = 0;
    }
}

void quick_zip_add(QuickZip *zip, const uint8_t *bytes, size_t size, size_t place,
                   size_t line_bytes) {
    uint8_t steps[2][MOST_WORDS];
    size_t count = size / 2;
    zip_take_later_steps(bytes, count, steps[0], steps[1]);
    for (size_t i = 0; i < 2; i++) {
        ZipHalf *half = &zip->halves[i];
        uint8_t *before = half->line + place / 2;
        steps[i][0] = (uint8_t)(bytes[i] - half->last + NO_STEP);
        bool is_copy = line_bytes && memcmp(before + 1, steps[i] + 1, count - 1) == 0;
        add_steps(half, steps[i], count, is_copy ? line_bytes / 2 : 0);
        memcpy(before, steps[i], count);
        half->size += count;
        half->last = bytes[size - 2 + i];
    }
}

static void begin_half(ZipHalf *half, uint8_t last, uint8_t *out) {
    half->bits.next = out;
    half->bits.pending = (Code){0};
    half->writer = out ? &half->bits : NULL;
    half->adler = 1;
    half->size = half->open_run = 0;
    half->last = last;
}

void quick_zip_begin_sample(QuickZip *zip) {
    for (ZipHalf *half = zip->halves; half < zip->halves + 2; half++) {
        run_coder_reset(&half->coder);
        begin_half(half, 0, NULL);
    }
}

void quick_zip_end_sample(QuickZip *zip) {
    for (ZipHalf *half = zip->halves; half < zip->halves + 2; half++) {
        close_run(half);
        run_coder_fit(&half->coder);
        run_coder_prepare(&half->coder);
    }
}

void quick_zip_begin(QuickZip *zip, uint8_t last_even_byte, uint8_t *out, uint8_t *scratch) {
    // The very first byte is stored as it is.
    begin_half(&zip->halves[0], NO_STEP, out);
    begin_half(&zip->halves[1], last_even_byte, scratch);
    bits_begin_stream(zip->halves[0].writer);
    for (ZipHalf *half = zip->halves; half < zip->halves + 2; half++)
        huffman_begin_block(&half->coder.huffman, half->writer);
}

size_t quick_zip_end(QuickZip *zip, const uint8_t *out, const uint8_t *scratch) {
    for (ZipHalf *half = zip->halves; half < zip->halves + 2; half++) {
        close_run(half);
        huffman_end_block(&half->coder.huffman, half->writer);
    }
    ZipHalf *even = &zip->halves[0];
    const ZipHalf *odd = &zip->halves[1];
    bits_append(even->writer, scratch, odd->writer);
    bits_end_stream(even->writer, join_adlers(even->adler, odd->adler, odd->size));
    return (size_t)(even->writer->next - out);
}
