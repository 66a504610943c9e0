#include "cli/judging.h"

#include <stdio.h>

#include "cli/print.h"
#include "compare/reports/report.h"

const Option judging_options[] = {
    {"report", "FILE", .help = "write a report: .html, .json or .xml (JUnit); may be repeated"},
    {"tolerance", "LEVELS",
     .help = "a pixel differs when it is off by more 8-bit levels than this"},
    {"spots", "N", .help = "how many differing pixels to allow, apart from those on moved edges"},
    {"edges", "PERCENT",
     .help = "how many of the effect's pixels may differ because an edge moved"},
    {"patch", "LEVELS", .help = "how far the mean of any 16x16 block may shift"},
    {"light", "PERCENT", .help = "how much the effect's brightness may change on average"},
    {"json", .help = "print a line of JSON for each frame"},
    {"quiet", NULL, "print only failures and warnings", 'q'},
    {0},
};

bool judging_prepare(const Arguments *arguments, Comparison *comparison, GError **error) {
    for (const char *const *path = arguments_all(arguments, "report"); *path; path++)
        if (!report_check_path(*path, error))
            return false;
    Tolerance *tolerance = &comparison->tolerance;
    return arguments_number(arguments, "tolerance", 0, 255, &tolerance->pixel, error) &&
           arguments_integer(arguments, "spots", 0, IMAGE_MAX_PIXELS, &tolerance->spots, error) &&
           arguments_number(arguments, "edges", 0, 100, &tolerance->edges, error) &&
           arguments_number(arguments, "patch", 0, 255, &tolerance->patch, error) &&
           arguments_number(arguments, "light", 0, 100, &tolerance->light, error);
}

// Two single files go by the second one's name, which would blame it for the first one's damage.
static const char *name_to_blame(const Pair *pair) {
    return pair->expected_is_unreadable && g_str_equal(pair->name, pair->actual) ? pair->expected
                                                                                 : pair->name;
}

static void print_verdicts(const Arguments *arguments, const Comparison *comparison) {
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const Pair *pair = comparison_pair(comparison, i);
        if (arguments_has(arguments, "json"))
            print_json_line(report_describe_pair(pair));
        else if (pair->verdict != VERDICT_PASSED && pair->verdict != VERDICT_ERROR)
            printf("%s: %s: %s\n", name_to_blame(pair), verdict_name(pair->verdict), pair->message);
    }
    (void)fflush(stdout);
}

bool judging_conclude(const Arguments *arguments, const Comparison *comparison, GError **error) {
    print_verdicts(arguments, comparison);
    int failures = comparison_failures(comparison);
    for (guint i = 0; i < comparison->skipped->len; i++)
        (void)fprintf(stderr,
                      "fulmen: warning: %s was not compared: it is hidden, or is no picture\n",
                      (const char *)comparison->skipped->pdata[i]);
    if (!arguments_has(arguments, "quiet"))
        (void)fprintf(stderr, "%d passed, %d failed\n", (int)comparison->pairs->len - failures,
                      failures);
    for (const char *const *path = arguments_all(arguments, "report"); *path; path++)
        if (!report_write(comparison, *path, error))
            return false;
    return failures == 0 || fail_silently(error, STATUS_DIFFERENT);
}
