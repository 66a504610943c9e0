// Each filter makes a row at a time: first a line that is filtered down the columns, then the row.
#include "render/post/level.h"

#include <glib.h>
#include <math.h>

// Taps that are summed in one pass over a strip.
enum { TAP_GROUP = 4 };

typedef struct {
    int count; // a multiple of TAP_GROUP
    float weights[MOST_FILTER_TAPS];
} Taps;

Level level_coarser(const Level *fine) {
    return (Level){NULL, fine->width / 2 + 2, fine->height / 2 + 2,
                   fine->origin - fine->spacing / 2, 2 * fine->spacing};
}

WIDE static void add_tap_group(const float *const sources[TAP_GROUP], const float *weights,
                               int width, float *restrict sums) {
    const float *a = sources[0];
    const float *b = sources[1];
    const float *c = sources[2];
    const float *d = sources[3];
    for (size_t i = 0; i < (size_t)strips_for(width) * STRIP; i++)
        sums[i] +=
            (weights[0] * a[i] + weights[1] * b[i]) + (weights[2] * c[i] + weights[3] * d[i]);
}

// `line` is left black from the level's width on.
static void filter_down(const Level *level, int first_row, const Taps *taps, float *line) {
    memset(line, 0, (size_t)level->width * sizeof *line);
    for (int group = 0; group < taps->count; group += TAP_GROUP) {
        const float *rows[TAP_GROUP];
        float weights[TAP_GROUP];
        for (int i = 0; i < TAP_GROUP; i++) {
            int y = first_row + group + i;
            rows[i] = level_row(level, CLAMP(y, 0, level->height - 1));
            weights[i] = y >= 0 && y < level->height ? taps->weights[group + i] : 0;
        }
        add_tap_group(rows, weights, level->width, line);
    }
    memset(line + level->width, 0, STRIP * sizeof *line);
}

// A black line for a level's row, which starts a strip into the result and may be read well past.
static float *new_line(const Level *level) {
    return g_new0(float, level_stride(level) + 4 * (size_t)STRIP);
}

WIDE static void halve_across(const float *restrict line, int width, float *restrict row) {
    for (size_t i = 0; i < (size_t)strips_for(width) * STRIP; i++)
        row[i] = 0.125F * ((line - 2)[2 * i] + line[2 * i + 1]) +
                 0.375F * ((line - 2)[2 * i + 1] + line[2 * i]);
}

void level_halve(const Level *fine, const Level *coarse) {
    const Taps taps = {4, {0.125F, 0.375F, 0.375F, 0.125F}};
    g_autofree float *line = new_line(fine);
    for (int y = 0; y < coarse->height; y++) {
        filter_down(fine, 2 * y - 2, &taps, line + STRIP);
        halve_across(line + STRIP, coarse->width, level_row(coarse, y));
    }
}

WIDE static void double_across(const float *restrict line, int width, float *restrict row) {
    for (size_t i = 0; i < (size_t)strips_for(width) * (STRIP / 2); i++) {
        row[2 * i] = 0.75F * line[i] + 0.25F * line[i + 1];
        row[2 * i + 1] = 0.25F * line[i] + 0.75F * line[i + 1];
    }
}

// The coarse level starts a quarter of its own texel before the fine one.
void level_double(const Level *coarse, const Level *fine) {
    const Taps taps[] = {{4, {0.75F, 0.25F}}, {4, {0.25F, 0.75F}}};
    g_autofree float *line = new_line(coarse);
    for (int y = 0; y < fine->height; y++) {
        filter_down(coarse, y / 2, &taps[y % 2], line);
        double_across(line, fine->width, level_row(fine, y));
    }
}

void level_add_blur(const Level *light, float sigma, float weight, const Level *glow) {
    float centre = (glow->origin - light->origin) / light->spacing;
    Taps taps = {.count = sigma < 0.8F ? TAP_GROUP : MOST_FILTER_TAPS};
    int first = (int)floorf(centre) + 1 - taps.count / 2;
    float sum = 0;
    for (int i = 0; i < taps.count; i++) {
        float distance = ((float)(first + i) - centre) / sigma;
        sum += taps.weights[i] = expf(-distance * distance / 2);
    }
    for (int i = 0; i < taps.count; i++)
        taps.weights[i] *= sqrtf(weight) / sum;

    g_autofree float *line = new_line(light);
    for (int y = 0; y < glow->height; y++) {
        filter_down(light, y + first, &taps, line + STRIP);
        for (int group = 0; group < taps.count; group += TAP_GROUP) {
            const float *from = line + STRIP + first + group;
            add_tap_group((const float *[]){from, from + 1, from + 2, from + 3},
                          taps.weights + group, glow->width, level_row(glow, y));
        }
    }
}
