#include "render/post/glow_reader.h"

GlowReader glow_reader_new(const Glow *glow, vec3s gain, int strip_count) {
    return (GlowReader){.glow = glow,
                        .gain = gain,
                        .strip_count = strip_count,
                        .rows = g_new(Strip, SPLINE_TAPS * strip_count)};
}

void glow_reader_clear(GlowReader *reader) {
    g_free(reader->rows);
}

// What the texel before a cell, its own or the next gives to the pixel at `place` in it.
INLINED float spline_weight(int tap, int place, int cell) {
    float t = ((float)place + 0.5F) / (float)cell;
    return tap == 0 ? 0.5F * (1 - t) * (1 - t) : tap == 1 ? 0.5F + t * (1 - t) : 0.5F * t * t;
}

INLINED void enlarge_strip(const float *restrict texels, int cell, float gain,
                           float *restrict pixels) {
    for (int i = 0; i < STRIP / cell; i++)
#pragma GCC unroll 4
        for (int x = 0; x < cell; x++)
            pixels[cell * i + x] = gain * spline_weight(0, x, cell) * texels[i] +
                                   gain * spline_weight(1, x, cell) * texels[i + 1] +
                                   gain * spline_weight(2, x, cell) * texels[i + 2];
}

static Strip *enlarged_row(const GlowReader *reader, int row) {
    return reader->rows + row % SPLINE_TAPS * reader->strip_count;
}

WIDE static void enlarge_row(const GlowReader *reader, int row) {
    Strip *strips = enlarged_row(reader, row);
    for (int channel = 0; channel < COLORS; channel++) {
        const float *texels = level_row(&reader->glow->result[channel], row);
        float gain = reader->gain.raw[channel];
        for (int index = 0; index < reader->strip_count; index++)
            if (reader->glow->cell == 2)
                enlarge_strip(texels + index * (STRIP / 2), 2, gain, strips[index].of[channel]);
            else
                enlarge_strip(texels + index * (STRIP / 4), 4, gain, strips[index].of[channel]);
    }
}

void glow_reader_seek(GlowReader *reader, int y) {
    int cell = reader->glow->cell;
    reader->next_row = MAX(reader->next_row, y / cell);
    while (reader->next_row < y / cell + SPLINE_TAPS)
        enlarge_row(reader, reader->next_row++);
    for (int tap = 0; tap < SPLINE_TAPS; tap++) {
        reader->taps[tap] = enlarged_row(reader, y / cell + tap);
        reader->weights[tap] = spline_weight(tap, y % cell, cell);
    }
}

WIDE void glow_reader_add(const GlowReader *reader, int strip_index, float exposure,
                          Strip *restrict strip) {
    const Strip *above = reader->taps[0] + strip_index;
    const Strip *own = reader->taps[1] + strip_index;
    const Strip *below = reader->taps[2] + strip_index;
    const float *weights = reader->weights;
    for (int channel = 0; channel < COLORS; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] =
                (exposure * strip->of[channel][i] + weights[0] * above->of[channel][i]) +
                (weights[1] * own->of[channel][i] + weights[2] * below->of[channel][i]);
}
