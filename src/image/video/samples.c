#include "image/video/samples.h"

#include <string.h>

#include "image/wide.h"

char *samples_filters(const SampleLayout *layout) {
    g_autofree char *planes =
        g_strdup_printf(layout->depth > 8 ? "yuva444p%d" : "yuva444p", layout->depth);
    const char *packed = layout->depth > 8 ? "rgba64" : "rgba";
    // With one range on both sides, the levels stay as they are.
    return g_strdup_printf(
        "scale=%d:%d:in_range=pc:out_range=pc:flags=bicubic+accurate_rnd+bitexact,"
        "format=%s",
        layout->width, layout->height, layout->is_rgb ? packed : planes);
}

Image samples_describe(const SampleLayout *layout) {
    return (Image){layout->width, layout->height, layout->depth > 8 ? SAMPLE_U16 : SAMPLE_U8,
                   ENCODING_DISPLAY, NULL};
}

INLINED void store_level(const Image *image, size_t index, float share) {
    int white = (int)image_white(image);
    int level = (int)(share * (float)white + 0.5F);
    level = CLAMP(level, 0, white);
    if (image->type == SAMPLE_U8)
        ((uint8_t *)image->pixels)[index] = (uint8_t)level;
    else
        ((uint16_t *)image->pixels)[index] = (uint16_t)level;
}

// `type` is a constant where this is called, which takes the choice out of the loop.
INLINED void convert_planes(SampleLayout layout, SampleType type, Image planes, Image image) {
    planes.type = image.type = type;
    float step = (float)(1 << (layout.depth - 8));
    float top = 256 * step - 1;
    float black = layout.is_full_range ? 0 : 16 * step;
    float luma_scale = 1 / (layout.is_full_range ? top : 219 * step);
    float chroma_scale = 2 / (layout.is_full_range ? top : 224 * step);
    float green_scale = 1 / (1 - layout.red_share - layout.blue_share);
    size_t count = image_pixel_count(&image);
    for (size_t i = 0; i < count; i++) {
        float luma = ((float)image_level(&planes, i) - black) * luma_scale;
        float blue = ((float)image_level(&planes, count + i) - 128 * step) *
                     (chroma_scale * (1 - layout.blue_share));
        float red = ((float)image_level(&planes, 2 * count + i) - 128 * step) *
                    (chroma_scale * (1 - layout.red_share));
        store_level(&image, 4 * i, luma + red);
        store_level(&image, 4 * i + 1,
                    luma - (red * layout.red_share + blue * layout.blue_share) * green_scale);
        store_level(&image, 4 * i + 2, luma + blue);
        store_level(&image, 4 * i + 3, (float)image_level(&planes, 3 * count + i) * (1 / top));
    }
}

bool samples_to_image(const SampleLayout *layout, GBytes *samples, Image *image, GError **error) {
    *image = samples_describe(layout);
    if (!image_allocate(image, error))
        return false;
    Image planes = {.pixels = (void *)g_bytes_get_data(samples, NULL)};
    if (layout->is_rgb)
        memcpy(image->pixels, planes.pixels, g_bytes_get_size(samples));
    else if (image->type == SAMPLE_U8)
        convert_planes(*layout, SAMPLE_U8, planes, *image);
    else
        convert_planes(*layout, SAMPLE_U16, planes, *image);
    return true;
}
