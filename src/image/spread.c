#include "image/spread.h"

typedef struct {
    Image *image;
    bool *has_color;
    uint32_t *queue; // of pixels whose colour has yet to be passed on
    size_t queued;
} Flood;

static void pass_color(Flood *flood, size_t from, size_t to) {
    if (flood->has_color[to])
        return;
    uint8_t *pixels = flood->image->pixels;
    size_t pixel_bytes = image_pixel_bytes(flood->image);
    for (size_t i = 0; i < pixel_bytes / 4 * 3; i++)
        pixels[to * pixel_bytes + i] = pixels[from * pixel_bytes + i];
    flood->has_color[to] = true;
    flood->queue[flood->queued++] = (uint32_t)to;
}

static void pass_to_neighbours(Flood *flood, uint32_t index, size_t count) {
    uint32_t width = (uint32_t)flood->image->width;
    uint32_t x = index % width;
    if (x > 0)
        pass_color(flood, index, index - 1);
    if (x + 1 < width)
        pass_color(flood, index, index + 1);
    if (index >= width)
        pass_color(flood, index, index - width);
    if (index + width < count)
        pass_color(flood, index, index + width);
}

void spread_values(Image *image, int reach) {
    size_t count = image_pixel_count(image);
    g_autofree bool *has_color = g_new0(bool, count);
    g_autofree uint32_t *queue = g_new(uint32_t, count);
    Flood flood = {image, has_color, queue, 0};
    for (size_t i = 0; i < count; i++) {
        has_color[i] = image_sample(image, 4 * i + 3) > 0;
        if (has_color[i])
            queue[flood.queued++] = (uint32_t)i;
    }
    size_t next = 0;
    for (int step = 0; step < reach && next < flood.queued; step++)
        for (size_t end = flood.queued; next < end; next++)
            pass_to_neighbours(&flood, queue[next], count);
}

void spread_color(Image *image, int reach) {
    if (image->encoding == ENCODING_DISPLAY || image->encoding == ENCODING_LINEAR_ALPHA)
        spread_values(image, reach);
}
