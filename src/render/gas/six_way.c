#include "render/gas/six_way.h"

// With less coverage than this, a pixel's light is mostly that of the gas round it.
static const float FAINT_COVERAGE = 1e-3F;

// Takes light and coverage, and leaves the light that is not premultiplied in x. Where there is no
// gas it is that of a picture of half the size, so that filtering leaves no fringe.
static void unpremultiply(vec2s *pixels, int width, int height) { // NOLINT(misc-no-recursion)
    int columns = (width + 1) / 2;
    int rows = (height + 1) / 2;
    g_autofree vec2s *smaller = g_new0(vec2s, (size_t)columns * (size_t)rows);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            vec2s *sum = &smaller[y / 2 * columns + x / 2];
            *sum = glms_vec2_add(*sum, pixels[y * width + x]);
        }
    if (width > 1 || height > 1)
        unpremultiply(smaller, columns, rows);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            vec2s *pixel = &pixels[y * width + x];
            float missing = fmaxf(FAINT_COVERAGE - pixel->y, 0);
            pixel->x =
                (pixel->x + missing * smaller[y / 2 * columns + x / 2].x) / (pixel->y + missing);
        }
}

bool six_way_draw(LampDrawer *draw, void *context, bool positive, const Image *image,
                  GError **error) {
    g_auto(Image) drawn = {image->width, image->height, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    if (!image_allocate_sparse(&drawn, error))
        return false;
    const float(*light)[4] = drawn.pixels;
    float(*pixels)[4] = image->pixels;
    size_t count = image_pixel_count(image);
    g_autofree vec2s *shares = g_new0(vec2s, count);
    for (int channel = 0; channel < 3; channel++) {
        draw(context, (positive ? LAMP_RIGHT : LAMP_LEFT) + channel, &drawn);
        for (size_t i = 0; i < count; i++)
            shares[i] = (vec2s){{light[i][0], light[i][3]}};
        unpremultiply(shares, image->width, image->height);
        for (size_t i = 0; i < count; i++) {
            pixels[i][channel] = fminf(shares[i].x, 1);
            pixels[i][3] = shares[i].y;
        }
    }
    if (positive)
        return true;
    draw(context, LAMP_NONE, &drawn);
    for (size_t i = 0; i < count; i++) {
        float fire = fmaxf(light[i][0], fmaxf(light[i][1], light[i][2]));
        pixels[i][3] = fire / (fire + fmaxf(light[i][3], FAINT_COVERAGE));
    }
    return true;
}
