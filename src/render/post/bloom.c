#include "render/post/bloom.h"

#include <math.h>

#include "render/post/splat.h"

enum { GAUSSIANS = 5, MOST_LEVELS = 16 };

// Pixels at 1080 lines.
static const float sigmas[GAUSSIANS] = {4, 14, 39, 102, 252};
static const float weights_at_wide_radius[GAUSSIANS] = {0.88F, 1.04F, 1.2F, 1.36F, 1.52F};
static const float WIDE_RADIUS = 0.7F;

// The channels go through it in turn, each with a finest level of its own.
typedef struct {
    int cell, level_count;
    float scale; // of the sigmas
    Level corners[COLORS];
    Level light[MOST_LEVELS], glow[MOST_LEVELS];
} Pyramid;

void glow_clear(Glow *glow) {
    g_free(glow->texels);
}

static Pyramid plan_pyramid(const Canvas *canvas) {
    // Coarser cells would be wider than the tightest Gaussian.
    int cell = canvas->picture_height >= 620 ? 4 : 2;
    Pyramid pyramid = {.cell = cell, .scale = (float)canvas->picture_height / 1080};
    pyramid.light[0] =
        (Level){NULL, canvas->width / cell + 1, canvas->height / cell + 1, 0, (float)cell};
    pyramid.glow[0] = (Level){NULL, (canvas->width - 2 * canvas->margin) / cell + 2,
                              (canvas->height - 2 * canvas->margin) / cell + 2,
                              (float)canvas->margin - (float)cell / 2, (float)cell};
    int level = 0;
    for (; 2 * pyramid.light[level].spacing <= sigmas[GAUSSIANS - 1] * pyramid.scale; level++) {
        pyramid.light[level + 1] = level_coarser(&pyramid.light[level]);
        pyramid.glow[level + 1] = level_coarser(&pyramid.glow[level]);
    }
    pyramid.level_count = level + 1;
    return pyramid;
}

static bool allocate_levels(Glow *glow, Pyramid *pyramid) {
    Level *levels[2 * (COLORS + MOST_LEVELS)];
    int count = 0;
    for (int channel = 0; channel < COLORS; channel++) {
        *(levels[count++] = &pyramid->corners[channel]) = pyramid->light[0];
        *(levels[count++] = &glow->result[channel]) = pyramid->glow[0];
    }
    for (int level = 1; level < pyramid->level_count; level++) {
        levels[count++] = &pyramid->light[level];
        levels[count++] = &pyramid->glow[level];
    }
    size_t starts[G_N_ELEMENTS(levels) + 1] = {0};
    for (int i = 0; i < count; i++)
        starts[i + 1] = starts[i] + level_stride(levels[i]) * (size_t)levels[i]->height;
    if (starts[count] > glow->capacity) {
        g_free(glow->texels);
        glow->texels = g_try_new0(float, starts[count]);
        glow->capacity = glow->texels ? starts[count] : 0;
    }
    for (int i = 0; i < count && glow->texels; i++)
        levels[i]->texels = glow->texels + starts[i];
    return glow->texels;
}

// What the way down to a level and back up blurs by itself, in pixels squared.
static float pyramid_variance(int cell, float spacing) {
    float cell_squared = (float)(cell * cell);
    return cell_squared * (1.0F / 6 + 1.0F / 4) + (spacing * spacing - cell_squared) / 2;
}

static void weigh_gaussians(float radius, float weights[GAUSSIANS]) {
    float sum = 0;
    for (int i = 0; i < GAUSSIANS; i++)
        sum += weights[i] =
            weights_at_wide_radius[i] * exp2f(2.5F * (radius - WIDE_RADIUS) * (float)i);
    for (int i = 0; i < GAUSSIANS; i++)
        weights[i] /= sum;
}

// From the corners' light down the pyramid, then back up, adding each Gaussian on the way.
static void spread(const Pyramid *pyramid, const float weights[GAUSSIANS]) {
    const Level *light = pyramid->light;
    const Level *glow = pyramid->glow;
    int top = pyramid->level_count - 1;
    for (int level = 0; level < top; level++)
        level_halve(&light[level], &light[level + 1]);
    level_blacken(&glow[top], 0, glow[top].height);
    for (int level = top, next = GAUSSIANS - 1; level >= 0; level--) {
        float spacing = light[level].spacing;
        if (level < top)
            level_double(&glow[level + 1], &glow[level]);
        for (; next >= 0 && (level == 0 || sigmas[next] * pyramid->scale >= spacing); next--) {
            float variance =
                powf(sigmas[next] * pyramid->scale, 2) - pyramid_variance(pyramid->cell, spacing);
            float sigma = sqrtf(fmaxf(variance / (spacing * spacing), 0.2F));
            level_add_blur(&light[level], sigma, weights[next], &glow[level]);
        }
    }
}

bool glow_compute(Glow *glow, const DrawnCanvas *drawn, const GlowSettings *settings) {
    Pyramid pyramid = plan_pyramid(drawn->canvas);
    if (!allocate_levels(glow, &pyramid))
        return false;
    glow->cell = pyramid.cell;
    splat_light(drawn, settings->exposure, settings->threshold, pyramid.corners);
    float weights[GAUSSIANS];
    weigh_gaussians(settings->radius, weights);
    for (int channel = 0; channel < COLORS; channel++) {
        pyramid.light[0] = pyramid.corners[channel];
        pyramid.glow[0] = glow->result[channel];
        spread(&pyramid, weights);
    }
    return true;
}
