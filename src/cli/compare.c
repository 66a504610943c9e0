#include "cli/judging.h"

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool pair_up(Comparison *comparison, const char *expected, const char *actual,
                    GError **error) {
    bool has_expected = g_file_test(expected, G_FILE_TEST_EXISTS);
    bool has_actual = g_file_test(actual, G_FILE_TEST_EXISTS);
    if (!has_expected && !has_actual)
        return error_set(error, STATUS_BAD_INPUT, "neither %s nor %s exists", expected, actual);
    if (has_expected && has_actual && is_folder(expected) != is_folder(actual))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s and %s must both be images or both be folders", expected, actual);
    if (!is_folder(expected) && !is_folder(actual)) {
        comparison_add_files(comparison, actual, expected, actual);
        return true;
    }
    return comparison_add_folders(comparison, expected, actual, error) &&
           (comparison->pairs->len > 0 ||
            error_set(error, STATUS_BAD_INPUT, "there are no images in %s or %s", expected,
                      actual));
}

static bool run_compare(const Arguments *arguments, GError **error) {
    const char *const *paths = arguments_operands(arguments);
    g_auto(Comparison) comparison = comparison_start();
    if (!judging_prepare(arguments, &comparison, error) ||
        !pair_up(&comparison, paths[0], paths[1], error))
        return false;
    comparison_judge(&comparison);
    return judging_conclude(arguments, &comparison, error);
}

const Command compare_command = {
    .name = "compare",
    .operands = "EXPECTED ACTUAL",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "compare two images, or two folders of frames",
    .description =
        "Compares two images, or the images of the same name in two folders, as they look over "
        "black and over white. The defaults pass a render from another CPU or driver, and fail "
        "when a spark, a piece of a bolt or a tenth of the glow is gone. A missing, extra, "
        "unreadable or differently sized frame fails too, as does a lost, new or changed layer of "
        "an EXR. Needs no OpenGL.",
    .options = {judging_options},
    .run = run_compare,
};
