// Another driver rounds a few pixels the other way and moves a few hard edges. A fault removes
// something small and bright, or shifts something wide and faint. Each has its own measure.
#include "compare/difference.h"

#include <math.h>
#include <string.h>

#include "compare/backdrop.h"

enum { PATCH_SIDE = 16, BLOCK_SIDE = 2 * PATCH_SIDE };

const Tolerance default_tolerance = {
    .pixel = 8, .spots = 0, .edges = 0.2, .patch = 1.25, .light = 1};

// Keeps one rounding step in a faint pixel from counting as a large relative change.
static const float faintest_reference = 4;

// A change of more levels than this is not another driver's rounding.
static const float least_clear_change = 2.5F;

// Clear changes are averaged over at least this many pixels, so that a stray few do not decide.
enum { FEWEST_CLEAR_PIXELS = 32 };

typedef struct {
    const Image *expected, *actual;
    float pixel_tolerance;
    float rounding; // the change that a difference of bit depth alone may bring
    Backdrop backdrop;

    // What is added up on the way through the pictures.
    Difference difference;
    int edge_pixels, changed_blocks, clear_pixels;
    double relative_change[APPEARANCE_VALUES];
    double clear_change[APPEARANCE_VALUES];
} Measurement;

// Whether `look` lies within the range of the 3x3 pixels about (x, y), as it does at a moved edge.
static bool is_like_neighbours(const Appearance *look, const Image *other, int x, int y,
                               float tolerance) {
    bool has_lower[APPEARANCE_VALUES] = {false};
    bool has_higher[APPEARANCE_VALUES] = {false};
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, other->height - 1); row++) {
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, other->width - 1); column++) {
            Appearance neighbour = appearance_at(other, column, row);
            for (int i = 0; i < APPEARANCE_VALUES; i++) {
                has_lower[i] |= neighbour.values[i] <= look->values[i] + tolerance;
                has_higher[i] |= neighbour.values[i] >= look->values[i] - tolerance;
            }
        }
    }
    for (int i = 0; i < APPEARANCE_VALUES; i++)
        if (!has_lower[i] || !has_higher[i])
            return false;
    return true;
}

static bool differs(const Measurement *measurement, int x, int y) {
    Appearance expected = appearance_at(measurement->expected, x, y);
    Appearance actual = appearance_at(measurement->actual, x, y);
    return appearance_distance(&expected, &actual) > measurement->pixel_tolerance;
}

// A moved edge changes a line of pixels. A spark lost among others changes an area.
static bool ends_differing_square(const Measurement *measurement, int x, int y) {
    return x > 0 && y > 0 && differs(measurement, x - 1, y) && differs(measurement, x, y - 1) &&
           differs(measurement, x - 1, y - 1);
}

// Returns whether the pixel is one of a moved edge.
static bool count_differing(Measurement *measurement, int x, int y, const Appearance *expected,
                            const Appearance *actual) {
    float tolerance = measurement->pixel_tolerance;
    bool is_edge = is_like_neighbours(expected, measurement->actual, x, y, tolerance) &&
                   is_like_neighbours(actual, measurement->expected, x, y, tolerance) &&
                   !ends_differing_square(measurement, x, y);
    measurement->edge_pixels += is_edge;
    measurement->difference.spots += !is_edge;
    return is_edge;
}

static bool is_effect(const Measurement *measurement, const Appearance *expected,
                      const Appearance *actual) {
    return !measurement->backdrop.is_present ||
           backdrop_differs(&measurement->backdrop, expected) ||
           backdrop_differs(&measurement->backdrop, actual);
}

// Returns whether the pixel has changed.
static bool add_pixel(Measurement *measurement, int x, int y, float *patch_sums) {
    Appearance expected = appearance_at(measurement->expected, x, y);
    Appearance actual = appearance_at(measurement->actual, x, y);
    Difference *difference = &measurement->difference;
    float distance = appearance_distance(&expected, &actual);
    if (distance > difference->largest) {
        difference->largest = distance;
        difference->x = x;
        difference->y = y;
    }
    float tolerance = measurement->pixel_tolerance;
    bool is_edge = distance > tolerance && count_differing(measurement, x, y, &expected, &actual);
    if (distance <= measurement->rounding || !isfinite(distance))
        return false;
    bool is_clear = measurement->backdrop.is_present && distance > least_clear_change && !is_edge;
    bool counts_as_light = is_effect(measurement, &expected, &actual);
    measurement->clear_pixels += is_clear;
    for (int i = 0; i < APPEARANCE_VALUES; i++) {
        // What is past the tolerance has been counted above.
        float change = CLAMP(actual.values[i] - expected.values[i], -tolerance, tolerance);
        float contrast = fmaxf(backdrop_contrast(&measurement->backdrop, &expected, i),
                               backdrop_contrast(&measurement->backdrop, &actual, i));
        patch_sums[i] += change;
        measurement->relative_change[i] +=
            counts_as_light ? change / MAX(contrast, faintest_reference) : 0;
        measurement->clear_change[i] += is_clear ? change : 0;
    }
    return true;
}

// Most pixels are stored alike.
static bool is_plainly_the_same(const Measurement *measurement, int x, int y) {
    const Image *expected = measurement->expected;
    const Image *actual = measurement->actual;
    return expected->type == actual->type && expected->encoding == actual->encoding &&
           memcmp(image_pixel(expected, x, y), image_pixel(actual, x, y),
                  image_pixel_bytes(expected)) == 0 &&
           appearance_is_finite(expected, x, y);
}

// Returns whether any of its pixels has changed.
static bool add_patch(Measurement *measurement, int left, int top) {
    float sums[APPEARANCE_VALUES] = {0};
    bool has_changed = false;
    for (int y = top; y < MIN(top + PATCH_SIDE, measurement->expected->height); y++) {
        for (int x = left; x < MIN(left + PATCH_SIDE, measurement->expected->width); x++) {
            if (appearance_is_empty(measurement->expected, x, y) &&
                appearance_is_empty(measurement->actual, x, y))
                continue;
            measurement->difference.content++;
            if (!is_plainly_the_same(measurement, x, y))
                has_changed |= add_pixel(measurement, x, y, sums);
        }
    }
    for (int i = 0; i < APPEARANCE_VALUES; i++)
        measurement->difference.patch =
            fmax(measurement->difference.patch, fabsf(sums[i]) / (PATCH_SIDE * PATCH_SIDE));
    return has_changed;
}

static void add_block(Measurement *measurement, int left, int top) {
    bool has_changed = false;
    for (int y = top; y < top + BLOCK_SIDE; y += PATCH_SIDE)
        for (int x = left; x < left + BLOCK_SIDE; x += PATCH_SIDE)
            has_changed |= add_patch(measurement, x, y);
    measurement->changed_blocks += has_changed;
}

// Over a backdrop, alpha no longer shows where the effect is. It is not where the picture has the
// backdrop's colour, and a block that has not changed at all may be pure plate. The smaller of
// those two estimates is taken.
static int count_effect_pixels(const Measurement *measurement) {
    int most = measurement->changed_blocks * BLOCK_SIDE * BLOCK_SIDE;
    int count = 0;
    for (int y = 0; y < measurement->expected->height && count < most; y++) {
        for (int x = 0; x < measurement->expected->width; x++) {
            Appearance expected = appearance_at(measurement->expected, x, y);
            Appearance actual = appearance_at(measurement->actual, x, y);
            count += is_effect(measurement, &expected, &actual);
        }
    }
    return MIN(count, most);
}

Difference difference_measure(const Image *expected, const Image *actual, double pixel_tolerance) {
    Measurement measurement = {expected, actual, .pixel_tolerance = (float)pixel_tolerance};
    measurement.rounding = (expected->type == SAMPLE_U8) != (actual->type == SAMPLE_U8) ? 1 : 0;
    measurement.backdrop = backdrop_find(expected);
    for (int top = 0; top < expected->height; top += BLOCK_SIDE)
        for (int left = 0; left < expected->width; left += BLOCK_SIDE)
            add_block(&measurement, left, top);
    Difference difference = measurement.difference;
    if (measurement.backdrop.is_present)
        difference.content = count_effect_pixels(&measurement);
    double percent_per_pixel = 100.0 / MAX(difference.content, 1);
    difference.edges = measurement.edge_pixels * percent_per_pixel;
    // Small sparks fill little even of their own blocks of a plate, so they are also judged alone.
    double percent_per_level =
        100.0 / WHITE_LEVEL / MAX(measurement.clear_pixels, FEWEST_CLEAR_PIXELS);
    for (int i = 0; i < APPEARANCE_VALUES; i++) {
        double overall = fabs(measurement.relative_change[i]) * percent_per_pixel;
        double clear = fabs(measurement.clear_change[i]) * percent_per_level;
        difference.light = fmax(difference.light, fmax(overall, clear));
    }
    return difference;
}

// Enough to show that a measure is past its limit.
static int digits_for(double measure, double limit) {
    return (int)CLAMP(ceil(log10(measure)) - floor(log10(measure - limit)), 3, 9);
}

char *difference_complaint(const Difference *difference, const Tolerance *tolerance) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (difference->spots > tolerance->spots)
        g_string_append_printf(text, "something came or went in %d pixel%s (--spots %d); ",
                               difference->spots, difference->spots == 1 ? "" : "s",
                               tolerance->spots);
    if (difference->edges > tolerance->edges)
        g_string_append_printf(text, "%.*g%% of the effect moved (--edges %g); ",
                               digits_for(difference->edges, tolerance->edges), difference->edges,
                               tolerance->edges);
    if (difference->patch > tolerance->patch)
        g_string_append_printf(text, "a patch shifted by %.*g levels (--patch %g); ",
                               digits_for(difference->patch, tolerance->patch), difference->patch,
                               tolerance->patch);
    if (difference->light > tolerance->light)
        g_string_append_printf(text, "the light changed by %.*g%% (--light %g); ",
                               digits_for(difference->light, tolerance->light), difference->light,
                               tolerance->light);
    if (text->len == 0)
        return NULL;
    return g_strdup_printf("%sworst at %d,%d by %.3g levels", text->str, difference->x,
                           difference->y, difference->largest);
}

static void paint_heat(const Appearance *expected, float distance, float tolerance,
                       uint8_t *pixel) {
    const float *seen = &expected->values[OVER_BLACK];
    float grey = fmaxf(fminf((seen[0] + seen[1] + seen[2]) / 3, WHITE_LEVEL), 0) / 4;
    float color[3] = {grey, grey, grey};
    if (distance > tolerance) {
        color[0] = WHITE_LEVEL;
        color[1] = fminf(2 * (distance - tolerance), WHITE_LEVEL);
        color[2] = 0;
    } else if (distance >= FAINTEST_LEVEL) {
        color[1] = 40 + 140 * distance / tolerance;
        color[2] = 130 + 125 * distance / tolerance;
    }
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)color[i];
    pixel[3] = UINT8_MAX;
}

bool difference_heat_map(const Image *expected, const Image *actual, double pixel_tolerance,
                         Image *map, GError **error) {
    *map = (Image){expected->width, expected->height, SAMPLE_U8, ENCODING_FLATTENED, NULL};
    if (!image_allocate(map, error))
        return false;
    for (int y = 0; y < map->height; y++) {
        uint8_t *pixel = image_row(map, y);
        for (int x = 0; x < map->width; x++, pixel += 4) {
            Appearance before = appearance_at(expected, x, y);
            Appearance after = appearance_at(actual, x, y);
            paint_heat(&before, appearance_distance(&before, &after), (float)pixel_tolerance,
                       pixel);
        }
    }
    return true;
}
