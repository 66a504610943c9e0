#include "compare/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "compare/layers.h"
#include "image/codecs/decode.h"
#include "image/read.h"

// Each holds two whole pictures.
enum { MOST_THREADS = 8 };

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"passed",     "different", "missing", "extra",
                                        "unreadable", "resized",   "error"};
    return names[verdict];
}

static void clear_pair(void *element) {
    Pair *pair = element;
    g_free(pair->name);
    g_free(pair->expected);
    g_free(pair->actual);
    g_free(pair->message);
}

Comparison comparison_start(void) {
    Comparison comparison = {default_tolerance, g_array_new(false, false, sizeof(Pair)),
                             g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(comparison.pairs, clear_pair);
    return comparison;
}

void comparison_clear(Comparison *comparison) {
    g_clear_pointer(&comparison->pairs, g_array_unref);
    g_clear_pointer(&comparison->skipped, g_ptr_array_unref);
}

void comparison_add_files(Comparison *comparison, const char *name, const char *expected,
                          const char *actual) {
    Pair pair = {g_strdup(name), g_strdup(expected), .actual = g_strdup(actual)};
    g_array_append_val(comparison->pairs, pair);
}

void comparison_add_error(Comparison *comparison, const char *name, const char *message) {
    Pair pair = {g_strdup(name), .verdict = VERDICT_ERROR, .message = g_strdup(message)};
    g_array_append_val(comparison->pairs, pair);
}

// Adds the paths, relative to `root`, of the pictures under it. All else is `skipped`.
static bool collect_pictures(const char *root, GHashTable *names, GPtrArray *skipped,
                             GError **error) {
    // A link may lead back to a folder that was seen.
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(""));
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(root, folders->pdata[i], NULL);
        char *real_path = realpath(path, NULL);
        if (!real_path || !g_hash_table_add(seen, real_path))
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
        if (!folder)
            return error_set(error, STATUS_BAD_INPUT, "%s", cause->message);
        for (const char *entry = g_dir_read_name(folder); entry; entry = g_dir_read_name(folder)) {
            g_autofree char *entry_path = g_build_filename(path, entry, NULL);
            g_autofree char *name = g_build_filename(folders->pdata[i], entry, NULL);
            bool is_hidden = entry[0] == '.';
            if (!is_hidden && g_file_test(entry_path, G_FILE_TEST_IS_DIR))
                g_ptr_array_add(folders, g_steal_pointer(&name));
            else if (!is_hidden && decode_knows_extension(entry))
                g_hash_table_add(names, g_steal_pointer(&name));
            else
                g_ptr_array_add(skipped, g_steal_pointer(&entry_path));
        }
    }
    return true;
}

bool comparison_add_folders(Comparison *comparison, const char *expected, const char *actual,
                            GError **error) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!collect_pictures(expected, names, comparison->skipped, error) ||
        !collect_pictures(actual, names, comparison->skipped, error))
        return false;
    g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(names, NULL);
    for (const char **name = list; *name; name++) {
        g_autofree char *expected_path = g_build_filename(expected, *name, NULL);
        g_autofree char *actual_path = g_build_filename(actual, *name, NULL);
        comparison_add_files(comparison, *name, expected_path, actual_path);
    }
    return true;
}

static GBytes *read_picture(const char *path, Image *image, GError **error) {
    g_autoptr(GBytes) file = image_read_bytes(path, error);
    if (!file || image_decode(file, image, error))
        return g_steal_pointer(&file);
    g_prefix_error(error, "cannot read %s: ", path);
    return NULL;
}

static Verdict judge_pictures(Pair *pair, const Tolerance *tolerance) {
    g_auto(Image) expected = {0};
    g_auto(Image) actual = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) expected_file = read_picture(pair->expected, &expected, &error);
    g_autoptr(GBytes) actual_file = error ? NULL : read_picture(pair->actual, &actual, &error);
    if (error) {
        pair->expected_is_unreadable = !expected_file;
        pair->message = g_strdup(error->message);
        return VERDICT_UNREADABLE;
    }
    if (expected.width != actual.width || expected.height != actual.height) {
        pair->message = g_strdup_printf("the size is %dx%d, not %dx%d", actual.width, actual.height,
                                        expected.width, expected.height);
        return VERDICT_OTHER_SIZE;
    }
    pair->difference = difference_measure(&expected, &actual, tolerance->pixel);
    pair->message = difference_complaint(&pair->difference, tolerance);
    if (!pair->message)
        pair->message = layers_complaint(expected_file, actual_file, &expected, tolerance, &error);
    if (error) {
        pair->message = g_strdup_printf("cannot read the layers of %s and %s: %s", pair->expected,
                                        pair->actual, error->message);
        return VERDICT_UNREADABLE;
    }
    return pair->message ? VERDICT_DIFFERENT : VERDICT_PASSED;
}

static void judge_pair(void *element, void *tolerance) {
    Pair *pair = element;
    if (!g_file_test(pair->actual, G_FILE_TEST_EXISTS)) {
        pair->verdict = VERDICT_MISSING;
        pair->message =
            g_strdup_printf("the frame that should match %s is missing", pair->expected);
    } else if (!g_file_test(pair->expected, G_FILE_TEST_EXISTS)) {
        pair->verdict = VERDICT_EXTRA;
        pair->message = g_strdup_printf("the expected image %s is missing", pair->expected);
    } else {
        pair->verdict = judge_pictures(pair, tolerance);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Pair *)a)->name, ((const Pair *)b)->name);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void comparison_judge(Comparison *comparison) {
    g_ptr_array_sort(comparison->skipped, compare_paths);
    g_array_sort(comparison->pairs, compare_names);
    int threads = MIN((int)g_get_num_processors(), MOST_THREADS);
    GThreadPool *pool = g_thread_pool_new(judge_pair, &comparison->tolerance, threads, true, NULL);
    for (guint i = 0; i < comparison->pairs->len; i++)
        if (comparison_pair(comparison, i)->verdict != VERDICT_ERROR)
            g_thread_pool_push(pool, comparison_pair(comparison, i), NULL);
    g_thread_pool_free(pool, false, true);
}

int comparison_failures(const Comparison *comparison) {
    int failures = 0;
    for (guint i = 0; i < comparison->pairs->len; i++)
        failures += comparison_pair(comparison, i)->verdict != VERDICT_PASSED;
    return failures;
}
