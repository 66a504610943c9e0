#include "image/png/quick_rows.h"

#include "image/codecs/deflate.h"
#include "image/png/chunk.h"
#include "image/png/png_filter.h"
#include "image/wide.h"

// The bytes of one pixel, and room to take their differences.
typedef uint8_t Bytes __attribute__((vector_size(8)));
typedef int16_t Lanes __attribute__((vector_size(16)));

static bool may_affect_pixels(const PngChunk *chunk) {
    bool is_text =
        png_chunk_is(chunk, "tEXt") || png_chunk_is(chunk, "zTXt") || png_chunk_is(chunk, "iTXt");
    return !is_text && !png_chunk_is(chunk, "tIME");
}

// Joins the data of the IDAT chunks, and returns its size. That is 0 for a file that libpng reads.
static size_t join_data(const uint8_t *next, const uint8_t *end, uint8_t *data) {
    size_t size = 0;
    bool in_data = true;
    for (PngChunk chunk; png_take_chunk(&next, end, &chunk);) {
        if (png_chunk_is(&chunk, "IEND"))
            return size;
        in_data = in_data && png_chunk_is(&chunk, "IDAT");
        if (in_data) {
            memcpy(data + size, chunk.data, chunk.length);
            size += chunk.length;
        } else if (may_affect_pixels(&chunk)) {
            break;
        }
    }
    return 0;
}

INLINED Lanes load(const uint8_t *pixel) {
    Bytes bytes;
    memcpy(&bytes, pixel, sizeof bytes);
    return __builtin_convertvector(bytes, Lanes);
}

INLINED Lanes choose(Lanes condition, Lanes if_so, Lanes if_not) {
    return (condition & if_so) | (~condition & if_not);
}

INLINED Lanes magnitude(Lanes value) {
    for (size_t i = 0; i < sizeof(Bytes); i++)
        value[i] = (int16_t)ABS(value[i]);
    return value;
}

INLINED Lanes predict(PngFilter filter, Lanes left, Lanes above, Lanes corner) {
    if (filter == FILTER_NONE)
        return (Lanes){0};
    if (filter == FILTER_SUB)
        return left;
    if (filter == FILTER_UP)
        return above;
    if (filter == FILTER_AVERAGE)
        return (left + above) >> 1;
    Lanes from_left = magnitude(above - corner);
    Lanes from_above = magnitude(left - corner);
    Lanes from_corner = magnitude(left + (above - corner - corner));
    return choose((from_left > from_above) | (from_left > from_corner),
                  choose(from_above > from_corner, corner, above), left);
}

// How the pixels lie in the file, and in memory.
typedef struct {
    size_t width, stored_bytes, pixel_bytes;
    Bytes opaque; // has the bits of an alpha that the file lacks
} Layout;

// Both rows are RGBA in the file's byte order. All three have room for Bytes at their last pixel.
INLINED void undo(PngFilter filter, Layout layout, const uint8_t *line, const uint8_t *above_row,
                  uint8_t *row) {
    Lanes left = {0};
    Lanes corner = {0};
    for (size_t x = 0; x < layout.width; x++) {
        Lanes above = load(above_row + x * layout.pixel_bytes);
        left = (load(line + x * layout.stored_bytes) + predict(filter, left, above, corner)) &
               UINT8_MAX;
        corner = above;
        Bytes pixel = __builtin_convertvector(left, Bytes) | layout.opaque;
        memcpy(row + x * layout.pixel_bytes, &pixel, sizeof pixel);
    }
}

WIDE static bool undo_filter(const Layout *layout, const uint8_t *line, const uint8_t *above,
                             uint8_t *row) {
#pragma GCC unroll 5
    for (PngFilter filter = FILTER_NONE; filter <= FILTER_PAETH; filter++)
        if (line[0] == filter)
            undo(filter, *layout, line + 1, above, row);
    return line[0] <= FILTER_PAETH;
}

static bool undo_filters(const uint8_t *lines, const Layout *layout, const Image *image) {
    size_t room = image_row_bytes(image) + sizeof(Bytes);
    g_autofree uint8_t *rows = g_malloc0(2 * room);
    for (int y = 0; y < image->height; y++, lines += 1 + layout->width * layout->stored_bytes) {
        uint8_t *row = rows + y % 2 * room;
        if (!undo_filter(layout, lines, rows + (y + 1) % 2 * room, row))
            return false;
        memcpy(image_row(image, y), row, image_row_bytes(image));
        if (image->type == SAMPLE_U16)
            png_swap_byte_order(image_row(image, y), image_row_bytes(image));
    }
    return true;
}

bool png_read_rows_quickly(const uint8_t *chunks, size_t size, int channels, const Image *image) {
    Layout layout = {(size_t)image->width,
                     image_pixel_bytes(image) / 4 * (size_t)channels,
                     image_pixel_bytes(image),
                     {0}};
    for (size_t i = layout.stored_bytes; i < layout.pixel_bytes; i++)
        layout.opaque[i] = UINT8_MAX;
    size_t lines_size = (1 + layout.width * layout.stored_bytes) * (size_t)image->height;
    g_autofree uint8_t *data = g_try_malloc(size);
    g_autofree uint8_t *lines = g_try_malloc(lines_size + sizeof(Bytes));
    return data && lines &&
           inflate_exactly(data, join_data(chunks, chunks + size, data), lines, lines_size) &&
           undo_filters(lines, &layout, image);
}
