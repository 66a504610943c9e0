#include "render/post/bloom.h"

#include <math.h>

enum { GAUSSIANS = 5, MOST_LEVELS = 16 };

// Pixels at 1080 lines.
static const float sigmas[GAUSSIANS] = {4, 14, 39, 102, 252};
static const float weights_at_wide_radius[GAUSSIANS] = {0.88F, 1.04F, 1.2F, 1.36F, 1.52F};
static const float WIDE_RADIUS = 0.7F;

void glow_init(Glow *glow) {
    *glow = (Glow){.levels.format = GL_RGBA32F};
}

void glow_clear(Glow *glow) {
    buffer_clear(&glow->levels);
}

// Coarser cells would be wider than the tightest Gaussian.
int glow_cell(const Canvas *canvas) {
    return canvas->picture_height >= 620 ? 4 : 2;
}

// One dispatch of post/bloom_filter.comp.
typedef struct {
    Level source, target;
    bool vertical;
    int stride, first_tap, across; // source texel = stride * target + first_tap; and + across
    int tap_count;
    float weights[MOST_FILTER_TAPS];
    Level added; // if it has a width: the target itself, or the next coarser level
} Filter;

typedef struct {
    GArray *filters;
    int texels; // taken so far
} Plan;

static Level place(Plan *plan, int width, int height, float origin, float spacing) {
    Level level = {plan->texels, width, height, origin, spacing};
    plan->texels += width * height;
    return level;
}

static Level plan_halving(Plan *plan, Level fine) {
    Filter filter = {.source = fine,
                     .target = place(plan, fine.width / 2 + 2, fine.height, 0, 0),
                     .stride = 2,
                     .first_tap = -2,
                     .tap_count = 4,
                     .weights = {0.125F, 0.375F, 0.375F, 0.125F}};
    g_array_append_val(plan->filters, filter);
    filter.source = filter.target;
    filter.target = place(plan, filter.source.width, fine.height / 2 + 2,
                          fine.origin - fine.spacing / 2, 2 * fine.spacing);
    filter.vertical = true;
    g_array_append_val(plan->filters, filter);
    return filter.target;
}

// What the way down to a level and back up blurs by itself, in pixels squared.
static float pyramid_variance(int cell, float spacing) {
    float cell_squared = (float)(cell * cell);
    return cell_squared * (1.0F / 6 + 1.0F / 4) + (spacing * spacing - cell_squared) / 2;
}

// Blurs `light` into `glow`'s grid by `sigma` texels, and adds `coarser`.
static void plan_blur(Plan *plan, Level light, Level glow, float sigma, float weight,
                      Level coarser) {
    float centre = (glow.origin - light.origin) / light.spacing;
    // Each count is another program to load, so there are only two.

    Filter filter = {.source = light, .stride = 1};
    filter.tap_count = sigma < 0.8F ? 4 : MOST_FILTER_TAPS;
    filter.first_tap = (int)floorf(centre) + 1 - filter.tap_count / 2;
    float sum = 0;
    for (int i = 0; i < filter.tap_count; i++) {
        float distance = ((float)(filter.first_tap + i) - centre) / sigma;
        sum += filter.weights[i] = expf(-distance * distance / 2);
    }
    for (int i = 0; i < filter.tap_count; i++)
        filter.weights[i] *= sqrtf(weight) / sum;
    filter.across = filter.first_tap;
    filter.target = place(plan, glow.width, glow.height + filter.tap_count - 1, 0, 0);
    g_array_append_val(plan->filters, filter);

    filter.source = filter.target;
    filter.target = glow;
    filter.vertical = true;
    filter.first_tap = filter.across = 0;
    filter.added = coarser;
    g_array_append_val(plan->filters, filter);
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
static Level plan_pyramid(Plan *plan, const Canvas *canvas, Level corners, int cell, float radius) {
    float scale = (float)canvas->picture_height / 1080;
    Level light[MOST_LEVELS] = {corners};
    Level glow[MOST_LEVELS] = {place(plan, (canvas->width - 2 * canvas->margin) / cell + 2,
                                     (canvas->height - 2 * canvas->margin) / cell + 2,
                                     (float)canvas->margin - (float)cell / 2, (float)cell)};
    int level = 0;
    for (; 2 * light[level].spacing <= sigmas[GAUSSIANS - 1] * scale; level++) {
        const Level *fine = &glow[level];
        light[level + 1] = plan_halving(plan, light[level]);
        glow[level + 1] = place(plan, fine->width / 2 + 2, fine->height / 2 + 2,
                                fine->origin - fine->spacing / 2, 2 * fine->spacing);
    }
    float weights[GAUSSIANS];
    weigh_gaussians(radius, weights);
    Level coarser = {0};
    for (int next = GAUSSIANS - 1; level >= 0; level--) {
        float spacing = light[level].spacing;
        for (; next >= 0 && (level == 0 || sigmas[next] * scale >= spacing); next--) {
            float variance = powf(sigmas[next] * scale, 2) - pyramid_variance(cell, spacing);
            float sigma = sqrtf(fmaxf(variance / (spacing * spacing), 0.2F));
            plan_blur(plan, light[level], glow[level], sigma, weights[next], coarser);
            coarser = glow[level];
        }
        if (coarser.address != glow[level].address)
            g_array_append_vals(
                plan->filters, &(Filter){.target = glow[level], .vertical = true, .added = coarser},
                1);
        coarser = glow[level];
    }
    return coarser;
}

static void set_level(Gpu *gpu, const char *name, const Level *level) {
    glUniform3i(gpu_uniform(gpu, name), level->address, level->width, level->height);
}

static void run_filter(Gpu *gpu, const Buffer *levels, const Filter *filter) {
    bool adds_itself = filter->added.address == filter->target.address;
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "TAPS", filter->tap_count);
    define_int(defines, "STRIDE", filter->stride);
    define_int(defines, "ADDS_ITSELF", adds_itself);
    define_int(defines, "ADDS_COARSER", filter->added.width > 0 && !adds_itself);
    gpu_use(gpu, gpu_program(gpu, "post/bloom_filter", defines->str));
    set_level(gpu, "source", &filter->source);
    set_level(gpu, "target", &filter->target);
    set_level(gpu, "coarser", &filter->added);
    glUniform2i(gpu_uniform(gpu, "axis"), !filter->vertical, filter->vertical);
    glUniform2i(gpu_uniform(gpu, "first_tap"),
                filter->vertical ? filter->across : filter->first_tap,
                filter->vertical ? filter->first_tap : filter->across);
    glUniform1fv(gpu_uniform(gpu, "weights"), MOST_FILTER_TAPS, filter->weights);
    int columns = filter->target.width;
    int rows = filter->target.height;
    buffer_bind_window(gpu, levels, STORE_OUTPUT, (size_t)filter->target.address * TEXEL_BYTES,
                       (size_t)columns * (size_t)rows * TEXEL_BYTES);
    gpu_dispatch_grid(gpu, filter->vertical ? columns : (columns + 3) / 4,
                      filter->vertical ? (rows + 3) / 4 : rows);
}

static void splat(Gpu *gpu, Glow *glow, Canvas *canvas, const Level *shares,
                  const GlowSettings *settings) {
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "CELL", glow->cell);
    define_int(defines, "MATTE", settings->matte);
    define_int(defines, "THRESHOLD", settings->threshold > 0);

    canvas_use_program(gpu, canvas, "post/bloom_splat", defines);

    glUniform1f(gpu_uniform(gpu, "threshold"), settings->threshold);
    glUniform1f(gpu_uniform(gpu, "exposure"), settings->exposure);
    size_t row_bytes = (size_t)(shares->width * BLOCK_SIDE / glow->cell) * TEXEL_BYTES;
    for (Band band = {0}; band_next(&band, canvas->rows, row_bytes);) {
        size_t offset = (size_t)shares->address * TEXEL_BYTES + (size_t)band.top * row_bytes;
        buffer_bind_window(gpu, &glow->levels, STORE_OUTPUT, offset,
                           (size_t)(band.bottom - band.top + 1) * row_bytes);
        int blocks = canvas_bind_corners(gpu, canvas, band, BLOCK_LIT);
        glUniform1i(gpu_uniform(gpu, "block_count"), blocks);
        gpu_dispatch(gpu, blocks);
    }
}

void glow_compute(Gpu *gpu, Glow *glow, Canvas *canvas, const GlowSettings *settings) {
    int cell = glow->cell = glow_cell(canvas);
    g_autoptr(GArray) filters = g_array_new(false, false, sizeof(Filter));
    Plan plan = {filters, 1}; // the first texel stays black
    int columns = canvas->width / cell + 1;
    int rows = canvas->height / cell + 1;
    Filter sum_of_shares = {.source = place(&plan, 4 * columns, rows, 0, 0),
                            .stride = 4,
                            .tap_count = 4,
                            .weights = {1, 1, 1, 1}};
    size_t cleared_bytes = (size_t)plan.texels * TEXEL_BYTES;
    sum_of_shares.target = place(&plan, columns, rows, 0, (float)cell);
    g_array_append_val(filters, sum_of_shares);
    glow->result = plan_pyramid(&plan, canvas, sum_of_shares.target, cell, settings->radius);

    buffer_reserve(gpu, &glow->levels, (size_t)plan.texels * TEXEL_BYTES);
    buffer_zero(gpu, &glow->levels, 0, cleared_bytes);
    buffer_bind_fetch(&glow->levels, FETCH_INPUT);
    splat(gpu, glow, canvas, &sum_of_shares.source, settings);
    for (guint i = 0; i < filters->len; i++)
        run_filter(gpu, &glow->levels, &g_array_index(filters, Filter, i));
}
