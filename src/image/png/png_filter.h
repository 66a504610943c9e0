// PNG's row filters, which store each byte as its difference from a prediction.
#pragma once

#include "image/image.h"

typedef enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH,
    FILTER_EACH_ROWS_BEST,  // whichever of those leaves the smallest differences
    FILTER_UP_UNLESS_EMPTY, // empty rows are not filtered, so that their zeros run on
} PngFilter;

// A row as the file holds it: the filter's number, then the differences.
static inline size_t png_line_bytes(const Image *image) {
    return image_row_bytes(image) + 1;
}

void png_filter_rows(const Image *image, PngFilter filter, int first, int count, uint8_t *lines);

// Between the file's order and the machine's, for whole pixels of 16-bit RGBA.
void png_swap_byte_order(uint8_t *samples, size_t size);
