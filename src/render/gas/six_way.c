#include "render/gas/six_way.h"

// Where there is no gas the light is that on the thinnest, so that filtering leaves no dark fringe.
static const float FAINT_COVERAGE = 1e-3F;

bool six_way_draw(LampDrawer *draw, void *context, bool positive, const Image *image,
                  GError **error) {
    g_auto(Image) drawn = {image->width, image->height, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    if (!image_allocate_sparse(&drawn, error))
        return false;
    const float(*light)[4] = drawn.pixels;
    float(*pixels)[4] = image->pixels;
    size_t count = image_pixel_count(image);
    for (int channel = 0; channel < 3; channel++) {
        draw(context, (positive ? LAMP_RIGHT : LAMP_LEFT) + channel, &drawn);
        for (size_t i = 0; i < count; i++) {
            float missing = fmaxf(FAINT_COVERAGE - light[i][3], 0);
            pixels[i][channel] = fminf((light[i][0] + missing) / (light[i][3] + missing), 1);
            pixels[i][3] = light[i][3];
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
