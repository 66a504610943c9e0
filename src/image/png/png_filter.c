#include "image/png/png_filter.h"

#include <stdlib.h>
#include <string.h>

#include "image/wide.h"

enum { BLOCK = 32 };

static const uint8_t empty_row[IMAGE_MAX_SIDE * 8];

INLINED uint8_t predict_paeth(uint8_t left, uint8_t above, uint8_t corner) {
    int16_t from_left = (int16_t)abs(above - corner);
    int16_t from_above = (int16_t)abs(left - corner);
    int16_t from_corner = (int16_t)abs(left + above - 2 * corner);
    uint8_t other = from_above <= from_corner ? above : corner;
    return from_left <= MIN(from_above, from_corner) ? left : other;
}

INLINED uint8_t predict(PngFilter filter, uint8_t left, uint8_t above, uint8_t corner) {
    switch (filter) {
    case FILTER_SUB:
        return left;
    case FILTER_UP:
        return above;
    case FILTER_AVERAGE:
        return (uint8_t)((left + above) / 2);
    default:
        return predict_paeth(left, above, corner);
    }
}

INLINED void subtract_span(PngFilter filter, const uint8_t *restrict row,
                           const uint8_t *restrict above, size_t pixel, size_t count,
                           uint8_t *restrict out) {
    for (size_t i = 0; i < count; i++)
        out[i] = row[i] - predict(filter, (row - pixel)[i], above[i], (above - pixel)[i]);
}

INLINED void subtract_row(PngFilter filter, const Image *image, int y, uint8_t *out) {
    const uint8_t *row = image_row(image, y);
    const uint8_t *above = y ? image_row(image, y - 1) : empty_row;
    size_t pixel = image_pixel_bytes(image);
    size_t size = image_row_bytes(image);
    size_t i = 0;
    for (; i < pixel; i++)
        out[i] = row[i] - predict(filter, 0, above[i], 0);
    for (; i + BLOCK <= size; i += BLOCK)
        subtract_span(filter, row + i, above + i, pixel, BLOCK, out + i);
    subtract_span(filter, row + i, above + i, pixel, size - i, out + i);
}

WIDE static void filter_row(const Image *image, PngFilter filter, int y, uint8_t *line) {
    line[0] = (uint8_t)filter;
    if (filter == FILTER_NONE)
        memcpy(line + 1, image_row(image, y), image_row_bytes(image));
    else if (filter == FILTER_SUB)
        subtract_row(FILTER_SUB, image, y, line + 1);
    else if (filter == FILTER_UP)
        subtract_row(FILTER_UP, image, y, line + 1);
    else if (filter == FILTER_AVERAGE)
        subtract_row(FILTER_AVERAGE, image, y, line + 1);
    else
        subtract_row(FILTER_PAETH, image, y, line + 1);
}

static unsigned sum_of_differences(const uint8_t *bytes, size_t size) {
    unsigned sum = 0;
    for (size_t start = 0; start + BLOCK <= size; start += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            sum += (unsigned)abs((int8_t)bytes[start + i]);
    return sum;
}

static PngFilter best_filter(const Image *image, int y, uint8_t *scratch) {
    PngFilter best = FILTER_NONE;
    unsigned least = UINT_MAX;
    for (PngFilter filter = FILTER_NONE; filter <= FILTER_PAETH && least > 0; filter++) {
        filter_row(image, filter, y, scratch);
        unsigned sum = sum_of_differences(scratch + 1, image_row_bytes(image));
        if (sum < least) {
            least = sum;
            best = filter;
        }
    }
    return best;
}

static PngFilter filter_for_row(const Image *image, PngFilter filter, int y, uint8_t *scratch) {
    if (filter == FILTER_UP_UNLESS_EMPTY)
        return memcmp(image_row(image, y), empty_row, image_row_bytes(image)) != 0 ? FILTER_UP
                                                                                   : FILTER_NONE;
    return filter == FILTER_EACH_ROWS_BEST ? best_filter(image, y, scratch) : filter;
}

void png_swap_byte_order(uint8_t *samples, size_t size) {
    const uint64_t low_bytes = 0x00ff00ff00ff00ff;
    for (size_t i = 0; i < size && G_BYTE_ORDER == G_LITTLE_ENDIAN; i += sizeof(uint64_t)) {
        uint64_t pixel = 0;
        memcpy(&pixel, samples + i, sizeof pixel);
        pixel = (pixel & low_bytes) << 8 | (pixel >> 8 & low_bytes);
        memcpy(samples + i, &pixel, sizeof pixel);
    }
}

void png_filter_rows(const Image *image, PngFilter filter, int first, int count, uint8_t *lines) {
    for (int y = first; y < first + count; y++, lines += png_line_bytes(image)) {
        filter_row(image, filter_for_row(image, filter, y, lines), y, lines);
        // Filters work on single bytes, so this may come after them.
        if (image->type == SAMPLE_U16)
            png_swap_byte_order(lines + 1, image_row_bytes(image));
    }
}
