#include "compare/reports/report_formats.h"

#include <float.h>
#include <math.h>

// File names need not be UTF-8, and JSON must be.
static json_t *text_or_null(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *describe_difference(const Difference *difference) {
    return json_pack("{si sf si si si sf sf sf}", "content", difference->content, "largest",
                     fminf(difference->largest, FLT_MAX), "x", difference->x, "y", difference->y,
                     "spots", difference->spots, "edges", difference->edges, "patch",
                     difference->patch, "light", difference->light);
}

json_t *report_describe_pair(const Pair *pair) {
    bool was_measured = pair->verdict == VERDICT_PASSED || pair->verdict == VERDICT_DIFFERENT;
    return json_pack("{so ss so so so so}", "name", text_or_null(pair->name), "verdict",
                     verdict_name(pair->verdict), "message", text_or_null(pair->message),
                     "expected", text_or_null(pair->expected), "actual", text_or_null(pair->actual),
                     "difference",
                     was_measured ? describe_difference(&pair->difference) : json_null());
}

json_t *report_describe(const Comparison *comparison) {
    json_t *frames = json_array();
    for (guint i = 0; i < comparison->pairs->len; i++)
        json_array_append_new(frames, report_describe_pair(comparison_pair(comparison, i)));
    json_t *skipped = json_array();
    for (guint i = 0; i < comparison->skipped->len; i++)
        json_array_append_new(skipped, text_or_null(comparison->skipped->pdata[i]));
    const Tolerance *tolerance = &comparison->tolerance;
    int failures = comparison_failures(comparison);
    return json_pack("{si si s{sf si sf sf sf} so so}", "passed",
                     (int)comparison->pairs->len - failures, "failed", failures, "tolerance",
                     "pixel", tolerance->pixel, "spots", tolerance->spots, "edges",
                     tolerance->edges, "patch", tolerance->patch, "light", tolerance->light,
                     "frames", frames, "skipped", skipped);
}

char *report_json(const Comparison *comparison) {
    json_auto_t *report = report_describe(comparison);
    g_autofree char *text = json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    return g_strconcat(text, "\n", NULL);
}
