// A gas has the same bits however it is reached, and is not simulated twice.
#include "gases.h"

#include <glib/gstdio.h>

#include "base/parallel.h"

static char *folder;
static int steps;
static atomic_bool stop;
static int stop_after;

static void count_step(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *gas,
                       G_GNUC_UNUSED int done, G_GNUC_UNUSED int total) {
    stop = ++steps == stop_after;
}

static GasSettings with_cache(void) {
    return (GasSettings){folder, 1 << 30, "a build", .stop = &stop, .progress = count_step};
}

static GPtrArray *checkpoints(void) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

static int set_up(G_GNUC_UNUSED void **state) {
    folder = g_dir_make_tmp("fulmen-gas-XXXXXX", NULL);
    steps = stop_after = 0;
    gas_configure((GasSettings){.progress = count_step});
    return 0;
}

static int tear_down(G_GNUC_UNUSED void **state) {
    g_autoptr(GPtrArray) paths = checkpoints();
    for (guint i = 0; i < paths->len; i++)
        g_unlink(paths->pdata[i]);
    g_rmdir(folder);
    g_free(folder);
    return 0;
}

static void any_number_of_threads(G_GNUC_UNUSED void **state) {
    for (int threads = 7; threads > 0; threads -= 6) {
        parallel_set_threads(threads);
        assert_int_equal(crc_alone(LOAD(FIRE), 1.3), FIRE_CRC);
    }
}

static void any_order_of_times(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(FIRE));
    for (int frame = 30; frame > 0; frame--)
        state_at(&played, frame / 24.0);
    assert_int_equal(crc_at(&played, 1.3), FIRE_CRC);
    assert_in_range(steps, 32, 4 * 32);
}

// As copies of an effect that started at different times are.
static void many_times_at_once(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(FIRE, "gas.g.cells=16"));
    for (int frame = 0; frame < 5; frame++) {
        for (int copy = 10; copy > 0; copy--)
            state_at(&played, (copy * 15 + frame) / 24.0);
    }
    assert_in_range(steps, 155, 3 * 155);
}

static void *play_alone(void *played) {
    return GUINT_TO_POINTER(crc_at(played, 1.3));
}

static void players_share_their_steps(G_GNUC_UNUSED void **state) {
    g_auto(Played) first = play(LOAD(FIRE));
    g_auto(Played) second = play(LOAD(FIRE));
    GThread *thread = g_thread_new("second", play_alone, &second);
    assert_int_equal(crc_at(&first, 1.3), FIRE_CRC);
    assert_int_equal(GPOINTER_TO_UINT(g_thread_join(thread)), FIRE_CRC);
    assert_int_equal(steps, 32);
}

static void any_scale_and_place(G_GNUC_UNUSED void **state) {
    Scene *scene = LOAD(FIRE, "holdouts.rock.position=[7500, 2300, 0]", "holdouts.rock.size=1000",
                        "gas.g.position=[7000, 3000, 0]", "gas.g.size=[4000, 6000, 4000]",
                        "gas.g.wind=[300, 0, 0]", "gas.g.sources.s.position=[7000, 700, 0]",
                        "gas.g.sources.s.shape.radius=500");
    assert_int_equal(crc_alone(scene, 1.3), FIRE_CRC);
}

static int steps_for(double time, Scene *scene) {
    steps = 0;
    crc_alone(scene, time);
    return steps;
}

static void checkpoints_outlive_what_does_not_move_the_gas(G_GNUC_UNUSED void **state) {
    gas_configure(with_cache());
    assert_int_equal(steps_for(1.3, LOAD(FIRE)), 32);
    assert_int_equal(crc_alone(LOAD(FIRE), 1.3), FIRE_CRC);
    assert_int_equal(steps_for(1.3, LOAD(FIRE, "gas.g.look.color=red", "gas.g.order=3", "fps=50",
                                         "camera.fov=20", "duration=9",
                                         "holdouts.far={shape: cube, position: [40, 0, 0]}",
                                         "gas.g.sources.s.fuel={keys: {1.1: 1, 2: 0}}")),
                     7);
    const char *changes[] = {"seed=1", "gas.g.cooling=1", "gas.g.sources.s.fuel=0.9",
                             "holdouts.rock.size=1.5", "gas.g.floor=false"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_int_equal(steps_for(0.5, LOAD(FIRE, changes[i])), 13);
    GasSettings newer = with_cache();
    newer.build = "another build";
    gas_configure(newer);
    assert_int_equal(steps_for(0.5, LOAD(FIRE)), 13);
}

static void a_spoilt_checkpoint_changes_nothing(G_GNUC_UNUSED void **state) {
    enum { CUT, EMPTY, FLIPPED, STALE, WAYS };
    gas_configure(with_cache());
    crc_alone(LOAD(FIRE, "seed=1"), 0.5);
    g_autoptr(GPtrArray) others = checkpoints();
    assert_int_equal(others->len, 1);
    uint32_t wanted = crc_alone(LOAD(FIRE), 0.55);
    g_autoptr(GPtrArray) paths = checkpoints();
    for (int way = 0; way < WAYS; way++) {
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *bytes = NULL;
            gsize size = 0;
            if (g_str_equal(paths->pdata[i], others->pdata[0]))
                continue;
            assert_true(g_file_get_contents(way == STALE ? others->pdata[0] : paths->pdata[i],
                                            &bytes, &size, NULL));
            bytes[size / 2] = (char)(bytes[size / 2] ^ (way == FLIPPED));
            size = way == CUT ? size - 9 : way == EMPTY ? 0 : size;
            assert_true(g_file_set_contents(paths->pdata[i], bytes, (gssize)size, NULL));
        }
        steps = 0;
        assert_int_equal(crc_alone(LOAD(FIRE), 0.55), wanted);
        assert_int_equal(steps, 14);
    }
}

static void the_cache_keeps_to_its_size_and_its_own_files(G_GNUC_UNUSED void **state) {
    g_autofree char *other = g_build_filename(folder, "notes.gas", NULL);
    assert_true(g_file_set_contents(other, "", 0, NULL));
    GasSettings settings = with_cache();
    settings.most_bytes = 2500000;
    gas_configure(settings);
    crc_alone(LOAD(FIRE), 2.5);
    g_autoptr(GPtrArray) paths = checkpoints();
    int64_t bytes = 0;
    for (guint i = 0; i < paths->len; i++) {
        GStatBuf status;
        assert_int_equal(g_stat(paths->pdata[i], &status), 0);
        bytes += status.st_size;
    }
    assert_in_range(bytes, 1000000, settings.most_bytes);
    assert_true(g_file_test(other, G_FILE_TEST_EXISTS));
    steps = 0;
    crc_alone(LOAD(FIRE), 2.5);
    assert_int_equal(steps, 0);
}

static void a_stop_ends_the_simulation_and_spoils_nothing(G_GNUC_UNUSED void **state) {
    gas_configure(with_cache());
    g_auto(Played) played = play(LOAD(FIRE));
    stop_after = 5;
    assert_int_equal(state_at(&played, 100)->bounds.count[0], 0);
    assert_int_equal(steps, 5);
    stop = false;
    assert_int_equal(crc_at(&played, 1.3), FIRE_CRC);
}

static void spent_gas_takes_no_more_steps(G_GNUC_UNUSED void **state) {
    g_auto(Played) played =
        play(LOAD(FIRE, "gas.g.cells=16", "gas.g.sources.s.duration=0.2", "gas.g.wind=[3, 0, 0]"));
    assert_int_equal(state_at(&played, 500)->bounds.count[0], 0);
    assert_in_range(steps, 10, 1000); // of 12,000
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(any_number_of_threads),
        TEST(any_order_of_times),
        TEST(many_times_at_once),
        TEST(players_share_their_steps),
        TEST(any_scale_and_place),
        TEST(checkpoints_outlive_what_does_not_move_the_gas),
        TEST(a_spoilt_checkpoint_changes_nothing),
        TEST(the_cache_keeps_to_its_size_and_its_own_files),
        TEST(a_stop_ends_the_simulation_and_spoils_nothing),
        TEST(spent_gas_takes_no_more_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
