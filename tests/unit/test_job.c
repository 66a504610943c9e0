// Frame ranges, name patterns, suggestions and the sharing out of a machine.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <glib/gstdio.h>

#include "base/pattern.h"
#include "base/suggest.h"
#include "job/range.h"
#include "job/resources.h"

static void ranges_are_sorted_sets(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"7", "7"},
        {"0010", "10"},
        {"1-10x4", "1 5 9"},
        {"9-11, 1,5 ,10", "1 5 9 10 11"},
        {"-2-1", "-2 -1 0 1"},
        {"-5--1X2", "-5 -3 -1"},
        {"1-3x99999999999999999999", "1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) range = range_parse(cases[i][0], "frames", 10, NULL);
        assert_non_null(range);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint j = 0; j < range->len; j++)
            g_string_append_printf(text, "%s%d", j ? " " : "", range_at(range, j));
        assert_string_equal(text->str, cases[i][1]);
    }
}

static void bad_ranges_are_refused(G_GNUC_UNUSED void **state) {
    static const char *const cases[] = {"",     "a",       "1-",        "1,",    "1.5",
                                        "1 2",  "3-1",     "4x2",       "1-4x0", "1-4x-1",
                                        "1-11", "1-6,1-6", "4294967297"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(range_parse(cases[i], "frames", 10, &error));
        assert_int_equal(error->code, STATUS_BAD_INPUT);
    }
}

static void patterns_give_paths_and_match_them(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *text;
        int frame;
        const char *path;
    } cases[] = {
        {"f.####.png", 7, "f.0007.png"},
        {"f.@@@@.png", -3, "f.-003.png"},
        {"f.%04d.png", 123456, "f.123456.png"},
        {"f.$F4.png", 0, "f.0000.png"},
        {"%d.png", 12, "12.png"},
        {"$F.png", 12, "12.png"},
        {"c#/take#2.##.png", 5, "c#/take#2.05.png"},
        {"take\\#2.##.\\%d\\$F\\@@.png", 5, "take#2.05.%d$F@@.png"},
        {"c\\#/a\\b.#.png", 5, "c#/a\\b.5.png"},
        {"100%_$FOO.#@2x.png", 5, "100%_$FOO.5@2x.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Pattern) pattern = pattern_parse(cases[i].text);
        g_autofree char *path = pattern_path(&pattern, cases[i].frame);
        assert_string_equal(path, cases[i].path);
        int frame = 99;
        assert_true(pattern_match(&pattern, path, &frame));
        assert_int_equal(frame, cases[i].frame);
    }
}

static void other_names_do_not_match(G_GNUC_UNUSED void **state) {
    static const char *const paths[] = {"f..png",     "f.7.png",    "f.00007.png",
                                        "f.+007.png", "f.0007.jpg", "f.4294967303.png"};
    g_auto(Pattern) pattern = pattern_parse("f.####.png");
    int frame = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        assert_false(pattern_match(&pattern, paths[i], &frame));
    g_auto(Pattern) still = pattern_parse("####/plate@2x.png");
    assert_int_equal(still.digits, 0);
}

static void suggestions_are_near(G_GNUC_UNUSED void **state) {
    static const char *const names[] = {"size", "seed", "skip-existing", NULL};
    assert_string_equal(suggest_nearest("szie", names), "size");
    assert_string_equal(suggest_nearest("SEEDS", names), "seed");
    assert_string_equal(suggest_nearest("skip", names), "skip-existing");
    assert_null(suggest_nearest("colour", names));
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place) {
    return g_remove(path);
}

// `files` holds paths and their contents in turn.
static Resources resources_with(const char *const *files) {
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    for (; *files; files += 2) {
        g_autofree char *path = g_build_filename(root, files[0], NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0700);
        assert_true(g_file_set_contents(path, files[1], -1, NULL));
    }
    Resources resources = resources_available(root);
    nftw(root, remove_entry, 8, FTW_DEPTH);
    return resources;
}

static void control_groups_limit_threads_and_memory(G_GNUC_UNUSED void **state) {
    Resources machine = resources_with((const char *[]){NULL});
    Resources unlimited =
        resources_with((const char *[]){"proc/self/cgroup", "0::/\n", "sys/fs/cgroup/cpu.max",
                                        "max 100000\n", "sys/fs/cgroup/memory.max", "max\n", NULL});
    assert_int_equal(unlimited.threads, machine.threads);
    assert_true(unlimited.memory == machine.memory);

    Resources nested = resources_with(
        (const char *[]){"proc/self/cgroup", "0::/jobs/one\n", "sys/fs/cgroup/jobs/cpu.max",
                         "50000 100000\n", "sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n",
                         "sys/fs/cgroup/jobs/one/memory.max", "1000000\n", NULL});
    assert_int_equal(nested.threads, 1);
    assert_true(nested.memory == 1e6);

    Resources first_version = resources_with(
        (const char *[]){"proc/self/cgroup", "4:cpu,cpuacct:/docker/a\n",
                         "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n",
                         "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n", NULL});
    assert_int_equal(first_version.threads, 1);
}

static void concurrency_suits_the_device_and_the_memory(G_GNUC_UNUSED void **state) {
    Resources plenty = {.threads = 16, .memory = 64e9};
    Workload film = {.frames = 48, .pixels = 2e6, .bytes = 8e6, .several_renderers = true};
    Concurrency concurrency = resources_concurrency(plenty, film);
    assert_true(concurrency.renderers > 1 && concurrency.frames_in_flight > concurrency.renderers);

    Concurrency cramped = resources_concurrency((Resources){.threads = 16, .memory = 1e7}, film);
    assert_true(cramped.renderers == 1 && cramped.frames_in_flight == 1);

    Workload layered = film;
    layered.bytes = 2e9;
    assert_int_equal(resources_concurrency((Resources){4, 64e9}, layered).frames_in_flight, 2);

    Workload still = film;
    still.frames = 1;
    assert_int_equal(resources_concurrency(plenty, still).renderers, 1);
    film.several_renderers = false;
    assert_int_equal(resources_concurrency(plenty, film).renderers, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_are_sorted_sets),
        cmocka_unit_test(bad_ranges_are_refused),
        cmocka_unit_test(patterns_give_paths_and_match_them),
        cmocka_unit_test(other_names_do_not_match),
        cmocka_unit_test(suggestions_are_near),
        cmocka_unit_test(control_groups_limit_threads_and_memory),
        cmocka_unit_test(concurrency_suits_the_device_and_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
