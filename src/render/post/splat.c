#include "render/post/splat.h"

#include <math.h>

#include "render/post/row_jobs.h"

typedef struct {
    const DrawnCanvas *drawn;
    float exposure, threshold;
    const Level *corners;
    const float *column_fades;
    // One thread's:
    CanvasReader reader;
    int top, bottom; // rows of corners
} Splat;

// Light fades out over the margin's outer half, so that it does not pop in at the canvas's edge.
static float margin_fade(const Canvas *canvas, int pixel, int picture_side) {
    int block_centre = pixel / BLOCK_SIDE * BLOCK_SIDE + BLOCK_SIDE / 2 - canvas->margin;
    float half = (float)picture_side / 2;
    float outside = fabsf((float)block_centre - half) - half;
    return saturated(2 - 2 * outside / (float)MAX(canvas->margin, BLOCK_SIDE));
}

INLINED void keep_excess(Strip *strip, float exposure, float threshold) {
    for (int i = 0; i < STRIP; i++) {
        float peak = strip_peak(strip, i) * exposure;
        float share = at_least(peak - threshold, 0) / at_least(peak, 1e-20F);
        strip->of[RED][i] *= share;
        strip->of[GREEN][i] *= share;
        strip->of[BLUE][i] *= share;
    }
}

// What the pixel at `place` in a cell gives to the cell's far corner, along one axis.
INLINED float far_share(int place, int cell) {
    return ((float)place + 0.5F) / (float)cell;
}

INLINED void share_across(const float *restrict pixels, int cell, float *restrict corners) {
    float far[STRIP / 2];
    for (int i = 0; i < STRIP / cell; i++) {
        float near = 0;
        far[i] = 0;
#pragma GCC unroll 4
        for (int x = 0; x < cell; x++) {
            near += (1 - far_share(x, cell)) * pixels[cell * i + x];
            far[i] += far_share(x, cell) * pixels[cell * i + x];
        }
        corners[i] += near;
    }
    for (int i = 0; i < STRIP / cell; i++)
        corners[i + 1] += far[i];
}

INLINED void splat_strip(Splat *splat, int cell, int row, int index, float row_fade) {
    Strip rows[BLOCK_SIDE];
    for (int y = 0; y < cell; y++) {
        if (!canvas_reader_read(&splat->reader, cell * row + y, index, &rows[y]))
            return;
        if (splat->threshold > 0)
            keep_excess(&rows[y], splat->exposure, splat->threshold);
    }
    const float *fades = splat->column_fades + index * STRIP;
    float gain = splat->exposure / (float)(cell * cell);
    for (int channel = 0; channel < COLORS; channel++) {
        float above[STRIP];
        float below[STRIP];
        for (int i = 0; i < STRIP; i++) {
            float near = 0;
            float far = 0;
#pragma GCC unroll 4
            for (int y = 0; y < cell; y++) {
                near += (1 - far_share(y, cell)) * rows[y].of[channel][i];
                far += far_share(y, cell) * rows[y].of[channel][i];
            }
            above[i] = near * (gain * at_most(fades[i], row_fade));
            below[i] = far * (gain * at_most(fades[i], row_fade));
        }
        const Level *corners = &splat->corners[channel];
        if (row >= splat->top)
            share_across(above, cell, level_row(corners, row) + index * (STRIP / cell));
        if (row + 1 < splat->bottom)
            share_across(below, cell, level_row(corners, row + 1) + index * (STRIP / cell));
    }
}

WIDE static void splat_row_of_cells(Splat *splat, int cell, int row) {
    const Canvas *canvas = splat->drawn->canvas;
    float fade = margin_fade(canvas, cell * row, canvas->picture_height);
    for (int index = 0; index < splat->reader.strip_count; index++)
        if (cell == 2)
            splat_strip(splat, 2, row, index, fade);
        else
            splat_strip(splat, 4, row, index, fade);
}

// Each row of corners is summed by one thread, so the sums do not depend on how many there are.
static void splat_to_rows(const void *context, int top, int bottom) {
    Splat splat = *(const Splat *)context;
    const Level *corners = splat.corners;
    splat.reader = canvas_reader_new(splat.drawn, 0, splat.drawn->canvas->width);
    splat.top = top;
    splat.bottom = bottom;
    for (int channel = 0; channel < COLORS; channel++)
        level_blacken(&corners[channel], top, bottom);
    for (int row = MAX(top - 1, 0); row < MIN(bottom, corners->height - 1); row++)
        splat_row_of_cells(&splat, (int)corners->spacing, row);
    canvas_reader_clear(&splat.reader);
}

void splat_light(const DrawnCanvas *drawn, float exposure, float threshold,
                 const Level corners[COLORS]) {
    const Canvas *canvas = drawn->canvas;
    int columns = strips_for(canvas->width) * STRIP;
    g_autofree float *fades = g_new(float, columns);
    for (int x = 0; x < columns; x++)
        fades[x] = margin_fade(canvas, x, canvas->picture_width);
    Splat splat = {drawn, exposure, threshold, corners, .column_fades = fades};
    run_row_jobs(splat_to_rows, &splat, corners->height, columns * (int)corners->spacing,
                 drawn->threads);
}
