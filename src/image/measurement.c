#include "image/measurement.h"

#include <math.h>

#include "image/wide.h"

static float share_of(Measure measure, const float *pixel, int channel, const float range[2]) {
    if (measure == MEASURE_SHARES)
        return pixel[channel];
    if (channel == 3)
        return 1;
    if (measure == MEASURE_DISTANCE)
        return pixel[channel] > 0 ? 1 / (1 + pixel[channel]) : 0;
    if (measure == MEASURE_NORMAL)
        return 0.5F + 0.5F * pixel[channel];
    return channel < 2 ? 0.5F + 0.5F * pixel[channel] / range[channel] : 0;
}

void measurement_store(Measure measure, const Image *measured, const float range[2],
                       const Image *stored) {
    const float *pixels = measured->pixels;
    float white = (float)image_white(stored);
    for (size_t i = 0; i < 4 * image_pixel_count(measured); i++) {
        long level =
            lrintf(saturated(share_of(measure, pixels + i / 4 * 4, (int)(i % 4), range)) * white);
        if (stored->type == SAMPLE_U8)
            ((uint8_t *)stored->pixels)[i] = (uint8_t)level;
        else
            ((uint16_t *)stored->pixels)[i] = (uint16_t)level;
    }
}

float measurement_reach(const Image *measured, int cell_width, int cell_height) {
    const float *pixels = measured->pixels;
    float reach = 0;
    for (size_t i = 0; i < image_pixel_count(measured); i++)
        reach = fmaxf(reach, fmaxf(fabsf(pixels[4 * i]) / (float)cell_width,
                                   fabsf(pixels[4 * i + 1]) / (float)cell_height));
    return reach;
}
