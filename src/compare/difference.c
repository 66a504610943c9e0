// Another driver rounds a few pixels the other way and moves a few hard edges. A fault removes
// something small and bright, or shifts something wide and faint. Each has its own measure.
#include "compare/difference.h"

#include <math.h>
#include <string.h>

#include "compare/appearance.h"

enum { PATCH_SIDE = 16 };

const Tolerance default_tolerance = {
    .pixel = 8, .spots = 0, .edges = 0.2, .patch = 1.25, .light = 1};

// Keeps one rounding step in a faint pixel from counting as a large relative change.
static const float faintest_reference = 4;

typedef struct {
    const Image *expected, *actual;
    float pixel_tolerance;
    Difference difference;
    int edge_pixels;
    double relative_change[APPEARANCE_VALUES];
} Totals;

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

static bool differs(const Totals *totals, int x, int y) {
    Appearance expected = appearance_at(totals->expected, x, y);
    Appearance actual = appearance_at(totals->actual, x, y);
    return appearance_distance(&expected, &actual) > totals->pixel_tolerance;
}

// A moved edge changes a line of pixels. A spark lost among others changes an area.
static bool ends_differing_square(const Totals *totals, int x, int y) {
    return x > 0 && y > 0 && differs(totals, x - 1, y) && differs(totals, x, y - 1) &&
           differs(totals, x - 1, y - 1);
}

// How far a value stands out from its backdrop.
static float level(const Appearance *look, int index) {
    return fabsf(look->values[index] - (index < OVER_WHITE ? 0.0F : WHITE_CODE));
}

static void add_pixel(Totals *totals, int x, int y, float *patch_sums) {
    Appearance expected = appearance_at(totals->expected, x, y);
    Appearance actual = appearance_at(totals->actual, x, y);
    Difference *difference = &totals->difference;
    float distance = appearance_distance(&expected, &actual);
    if (distance > difference->largest) {
        difference->largest = distance;
        difference->x = x;
        difference->y = y;
    }
    float tolerance = totals->pixel_tolerance;
    if (distance > tolerance) {
        bool is_edge = is_like_neighbours(&expected, totals->actual, x, y, tolerance) &&
                       is_like_neighbours(&actual, totals->expected, x, y, tolerance) &&
                       !ends_differing_square(totals, x, y);
        totals->edge_pixels += is_edge;
        difference->spots += !is_edge;
    }
    for (int i = 0; i < APPEARANCE_VALUES && distance > 0 && isfinite(distance); i++) {
        // What is past the tolerance has been counted above.
        float change = CLAMP(actual.values[i] - expected.values[i], -tolerance, tolerance);
        patch_sums[i] += change;
        totals->relative_change[i] +=
            change / MAX(MAX(level(&expected, i), level(&actual, i)), faintest_reference);
    }
}

// Most pixels are stored alike.
static bool is_plainly_the_same(const Totals *totals, int x, int y) {
    const Image *expected = totals->expected;
    const Image *actual = totals->actual;
    size_t size = image_pixel_bytes(expected);
    const uint8_t *pixel = (const uint8_t *)image_row(expected, y) + (size_t)x * size;
    return expected->type == actual->type && expected->encoding == actual->encoding &&
           memcmp(pixel, (const uint8_t *)image_row(actual, y) + (size_t)x * size, size) == 0 &&
           appearance_is_finite(expected, x, y);
}

static void add_patch(Totals *totals, int left, int top) {
    float sums[APPEARANCE_VALUES] = {0};
    for (int y = top; y < MIN(top + PATCH_SIDE, totals->expected->height); y++) {
        for (int x = left; x < MIN(left + PATCH_SIDE, totals->expected->width); x++) {
            if (appearance_is_empty(totals->expected, x, y) &&
                appearance_is_empty(totals->actual, x, y))
                continue;
            totals->difference.content++;
            if (!is_plainly_the_same(totals, x, y))
                add_pixel(totals, x, y, sums);
        }
    }
    for (int i = 0; i < APPEARANCE_VALUES; i++)
        totals->difference.patch =
            fmax(totals->difference.patch, fabsf(sums[i]) / (PATCH_SIDE * PATCH_SIDE));
}

Difference difference_measure(const Image *expected, const Image *actual, double pixel_tolerance) {
    Totals totals = {expected, actual, .pixel_tolerance = (float)pixel_tolerance};
    for (int top = 0; top < expected->height; top += PATCH_SIDE)
        for (int left = 0; left < expected->width; left += PATCH_SIDE)
            add_patch(&totals, left, top);
    Difference difference = totals.difference;
    double percent_per_pixel = 100.0 / MAX(difference.content, 1);
    difference.edges = totals.edge_pixels * percent_per_pixel;
    for (int i = 0; i < APPEARANCE_VALUES; i++)
        difference.light =
            fmax(difference.light, fabs(totals.relative_change[i]) * percent_per_pixel);
    return difference;
}

char *difference_complaint(const Difference *difference, const Tolerance *tolerance) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (difference->spots > tolerance->spots)
        g_string_append_printf(text, "something came or went in %d pixel%s (--spots %d); ",
                               difference->spots, difference->spots == 1 ? "" : "s",
                               tolerance->spots);
    if (difference->edges > tolerance->edges)
        g_string_append_printf(text, "%.3g%% of the picture moved (--edges %g); ",
                               difference->edges, tolerance->edges);
    if (difference->patch > tolerance->patch)
        g_string_append_printf(text, "a patch shifted by %.3g codes (--patch %g); ",
                               difference->patch, tolerance->patch);
    if (difference->light > tolerance->light)
        g_string_append_printf(text, "the light changed by %.3g%% (--light %g); ",
                               difference->light, tolerance->light);
    if (text->len == 0)
        return NULL;
    return g_strdup_printf("%sworst at %d,%d by %.3g codes", text->str, difference->x,
                           difference->y, difference->largest);
}

static void paint_heat(const Appearance *expected, float distance, float tolerance,
                       uint8_t *pixel) {
    const float *seen = &expected->values[OVER_BLACK];
    float grey = fmaxf(fminf((seen[0] + seen[1] + seen[2]) / 3, WHITE_CODE), 0) / 4;
    float color[3] = {grey, grey, grey};
    if (distance > tolerance) {
        color[0] = WHITE_CODE;
        color[1] = fminf(2 * (distance - tolerance), WHITE_CODE);
        color[2] = 0;
    } else if (distance >= FAINTEST_CODE) {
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
