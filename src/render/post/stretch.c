#include "render/post/stretch.h"

#include "render/post/curves.h"

// Between two pixels of the image, along one axis.
typedef struct {
    int first, second;
    float share; // of the second
} Between;

// Part of a row of the image, stretched across.
typedef struct {
    Strip strip;
    int row; // counted from 1
} Piece;

struct Stretch {
    const Image *image;
    int width, height, left;
    Between *columns;
    Piece (*pieces)[2]; // for each strip, the last even row and the last odd one
    int y;
    Between rows; // of that y
};

static Between locate(int pixel, int pixels, int image_pixels) {
    double place = CLAMP((pixel + 0.5) * image_pixels / pixels - 0.5, 0, image_pixels - 1);
    return (Between){(int)place, MIN((int)place + 1, image_pixels - 1),
                     (float)(place - (int)place)};
}

Stretch *stretch_new(const Image *image, int width, int height, int left, int strip_count) {
    if (!image)
        return NULL;
    Stretch *stretch = g_new(Stretch, 1);
    *stretch = (Stretch){image, width, height, left, .y = INT_MIN};
    stretch->columns = g_new(Between, strip_count * STRIP);
    stretch->pieces = g_malloc0_n((size_t)strip_count, sizeof *stretch->pieces);
    for (int x = 0; x < strip_count * STRIP; x++)
        stretch->columns[x] = locate(left + x, width, image->width);
    return stretch;
}

void stretch_free(Stretch *stretch) {
    g_free(stretch->columns);
    g_free(stretch->pieces);
    g_free(stretch);
}

INLINED void split_bytes(const uint32_t *restrict pixels, Strip *restrict strip) {
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] =
                (float)(int32_t)(GUINT32_FROM_LE(pixels[i]) >> 8 * channel & UINT8_MAX) *
                (1.0F / UINT8_MAX);
}

INLINED void split_floats(const float *restrict pixels, Strip *restrict strip) {
    for (int i = 0; i < STRIP; i++) {
        strip->of[RED][i] = pixels[4 * i];
        strip->of[GREEN][i] = pixels[4 * i + 1];
        strip->of[BLUE][i] = pixels[4 * i + 2];
        strip->of[ALPHA][i] = pixels[4 * i + 3];
    }
}

INLINED void split(const Image *image, const void *pixels, Strip *strip) {
    if (image->type == SAMPLE_U8)
        split_bytes(pixels, strip);
    else
        split_floats(pixels, strip);
}

INLINED void pick(const void *row, size_t pixel_bytes, const Between *columns, uint8_t *first,
                  uint8_t *second) {
    for (size_t i = 0; i < STRIP; i++) {
        memcpy(first + i * pixel_bytes, (const uint8_t *)row + columns[i].first * pixel_bytes,
               pixel_bytes);
        memcpy(second + i * pixel_bytes, (const uint8_t *)row + columns[i].second * pixel_bytes,
               pixel_bytes);
    }
}

WIDE static void stretch_across(const Stretch *stretch, int row, int index, Strip *restrict strip) {
    const Image *image = stretch->image;
    int x = stretch->left + index * STRIP;
    if (image->width == stretch->width && x >= 0 && x + STRIP <= image->width) {
        split(image, image_pixel(image, x, row), strip);
        return;
    }
    const Between *columns = stretch->columns + index * STRIP;
    uint8_t *first = g_alloca(2 * sizeof(Strip));
    uint8_t *second = first + sizeof(Strip);
    if (image->type == SAMPLE_U8)
        pick(image_row(image, row), 4, columns, first, second);
    else
        pick(image_row(image, row), 4 * sizeof(float), columns, first, second);
    Strip next;
    float shares[STRIP];
    split(image, first, strip);
    split(image, second, &next);
    for (int i = 0; i < STRIP; i++)
        shares[i] = columns[i].share;
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] += shares[i] * (next.of[channel][i] - strip->of[channel][i]);
}

static const Strip *fetch(Stretch *stretch, int row, int index) {
    Piece *piece = &stretch->pieces[index][row % 2];
    if (piece->row != row + 1)
        stretch_across(stretch, row, index, &piece->strip);
    piece->row = row + 1;
    return &piece->strip;
}

INLINED void blend(const Strip *restrict first, const Strip *restrict second, float share,
                   Strip *restrict strip) {
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] =
                first->of[channel][i] + share * (second->of[channel][i] - first->of[channel][i]);
}

WIDE void stretch_read(Stretch *stretch, int y, int strip_index, Strip *strip) {
    if (stretch->y != y)
        stretch->rows = locate(y, stretch->height, stretch->image->height);
    stretch->y = y;
    Between rows = stretch->rows;
    if (stretch->image->height == stretch->height)
        stretch_across(stretch, rows.first, strip_index, strip);
    else
        blend(fetch(stretch, rows.first, strip_index), fetch(stretch, rows.second, strip_index),
              rows.share, strip);
    if (stretch->image->type == SAMPLE_U8)
        strip_map_colors(strip, srgb_light);
}
