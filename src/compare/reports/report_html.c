// The page is report.html with the JSON report in it, and pictures for the frames that failed.
#include "compare/reports/report_formats.h"

#include <string.h>

#include "base/embedded.h"
#include "compare/appearance.h"
#include "image/format.h"
#include "image/read.h"

// Past either, failures are listed without pictures, so that a browser can still open the page.
enum { MOST_PICTURED_FRAMES = 100, MOST_PICTURE_BYTES = 40 << 20 };

// Returns the bytes that it added.
static size_t add_picture(json_t *pictures, const char *role, const Image *picture) {
    FileLayer layer = {.image = picture};
    FileContent content = {&layer, 1, &(FileSettings){0}};
    g_autoptr(GBytes) png = format_encode(format_named("png", NULL), &content, NULL);
    if (!png)
        return 0;
    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    json_object_set_new(pictures, role, json_string_nocheck(text));
    return strlen(text);
}

static size_t add_file(json_t *pictures, const char *role, const char *path, Image *image) {
    g_auto(Image) picture = {0};
    bool is_shown =
        path && image_read(path, image, NULL) && appearance_picture(image, &picture, NULL);
    return is_shown ? add_picture(pictures, role, &picture) : 0;
}

static size_t add_pictures(json_t *frame, const Pair *pair, const Tolerance *tolerance) {
    json_t *pictures = json_object();
    json_object_set_new(frame, "pictures", pictures);
    g_auto(Image) expected = {0};
    g_auto(Image) actual = {0};
    g_auto(Image) heat = {0};
    size_t bytes = add_file(pictures, "expected", pair->expected, &expected);
    bytes += add_file(pictures, "actual", pair->actual, &actual);
    if (expected.pixels && expected.width == actual.width && expected.height == actual.height &&
        actual.pixels && difference_heat_map(&expected, &actual, tolerance->pixel, &heat, NULL))
        bytes += add_picture(pictures, "difference", &heat);
    return bytes;
}

char *report_html(const Comparison *comparison) {
    json_auto_t *report = report_describe(comparison);
    size_t bytes = 0;
    int pictured = 0;
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const Pair *pair = comparison_pair(comparison, i);
        if (pair->verdict != VERDICT_PASSED && pictured++ < MOST_PICTURED_FRAMES &&
            bytes < MOST_PICTURE_BYTES)
            bytes += add_pictures(json_array_get(json_object_get(report, "frames"), i), pair,
                                  &comparison->tolerance);
    }
    g_autofree char *text = json_dumps(report, JSON_COMPACT | JSON_REAL_PRECISION(6));
    // With no '<' in the data, no name can end the script element that holds it.
    g_auto(GStrv) pieces = g_strsplit(text, "<", -1);
    g_autofree char *data = g_strjoinv("\\u003c", pieces);
    g_auto(GStrv) page =
        g_strsplit(embedded_text("src/compare/reports/report.html"), "@REPORT@", 2);
    return g_strjoinv(data, page);
}
