// Bolts over time: strokes, exposure, storms, arcs and loops.
#include "bolts.h"

static void strokes_have_natural_counts_intervals_and_strengths(G_GNUC_UNUSED void **state) {
    enum { FLASHES = 3000 };
    g_auto(BoltRig) rig = rig_of("", "rate: 0.01");
    int total = 0;
    int single = 0;
    double later_strength = 0;
    for (int flash = 0; flash < FLASHES; flash++) {
        find_strokes(&rig, flash * 100, flash * 100 + 101);
        int count = 0;
        const Stroke *last = NULL;
        for (int i = 0; i < (int)rig.strokes->len; i++) {
            const Stroke *stroke = stroke_at(&rig, i);
            if (stroke->flash != flash)
                continue;
            assert_true((stroke->strength == 1) == !last);
            if (last) {
                assert_between(stroke->time - last->time, 0.035, 0.06);
                later_strength += stroke->strength;
            }
            last = stroke;
            count++;
        }
        total += count;
        single += count == 1;
    }
    assert_between((double)total / FLASHES, 3, 4);
    assert_close((double)single / FLASHES, 1.0 / 3, 0.03);
    assert_close(later_strength / (total - FLASHES), 0.5, 0.02);
}

static void strokes_that_were_asked_for_all_fit_in_the_flash(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("", "start: 2, duration: 0.1, strokes: 9");
    assert_int_equal(find_strokes(&rig, 2, 2.1), 9);
    assert_at(lightning_channel_point(rig.lightning, rig.bolt, stroke_at(&rig, 3), 0), 0, 3, 0);
    assert_at(lightning_channel_point(rig.lightning, rig.bolt, stroke_at(&rig, 3), 1), 0, -3, 0);
}

// The light of all frames, times their length.
static double energy(int fps, const char *fields) {
    g_autofree char *settings = g_strdup_printf("fps: %d\nsize: [64, 64]", fps);
    g_auto(BoltRig) rig = rig_of(settings, fields);
    double sum = 0;
    for (int frame = 0; frame <= fps; frame++)
        sum += light_at(&rig, (double)frame / fps) / fps;
    return sum;
}

static void a_flash_gives_the_same_light_at_every_frame_rate(G_GNUC_UNUSED void **state) {
    assert_close(energy(1000, "start: 0.31") / energy(24, "start: 0.31"), 1, 0.01);
    assert_close(energy(5, "start: 0.31") / energy(24, "start: 0.31"), 1, 0.02);
}

static void the_return_stroke_has_over_99_percent_of_the_light(G_GNUC_UNUSED void **state) {
    double strokes = energy(24, "strokes: 3, afterglow: 0, leader_intensity: 0");
    assert_between(strokes / energy(24, "strokes: 3, afterglow: 0"), 0.99, 0.9999);
}

static void the_briefest_bolts_show_in_the_nearest_frame(G_GNUC_UNUSED void **state) {
    static const char *const bolts[] = {"start: 0.26, duration: 0", "start: 0.34, duration: 0.001",
                                        "start: 0.26, duration: 0.01, type: arc",
                                        "start: 0.33, duration: 0.01, type: ribbon"};
    for (size_t i = 0; i < G_N_ELEMENTS(bolts); i++) {
        g_auto(BoltRig) rig = rig_of("fps: 10\nshutter: 0", bolts[i]);
        for (int frame = 0; frame < 6; frame++)
            assert_int_equal(light_at(&rig, frame / 10.0) > 0, frame == 3);
    }
    assert_close(energy(24, "duration: 0, strokes: 1") / energy(24, "strokes: 1, afterglow: 0"), 1,
                 0.02);
}

static void a_strike_shows_at_once_and_through_most_of_its_duration(G_GNUC_UNUSED void **state) {
    for (int seed = 0; seed < 20; seed++) {
        g_auto(BoltRig) rig = rig_seeded(seed, "duration: 0.6, branches: 0, sheath: 0");
        // The light of a straight line of the default width whose axis is just white.
        const double white_line = 6 * 0.03;
        assert_between(light_at(&rig, 0) / white_line, 4, 12);
        for (int frame = 1; frame < 10; frame++)
            assert_between(light_at(&rig, frame / 24.0) / white_line, 0.2, 16);
        assert_int_equal(draw_at(&rig, -1 / 24.0), 0);
        assert_int_equal(draw_at(&rig, 15 / 24.0), 0);
    }
}

// The span of heights at which a channel is brighter than `least`.
static vec2s lit_heights(const BoltRig *rig, double time, float least) {
    vec2s span = {{INFINITY, -INFINITY}};
    for (int i = draw_at(rig, time) - 1; i >= 0; i--) {
        const BoltSegment *segment = segment_at(rig, i);
        if (segment->light.b > least)
            span = (vec2s){{fminf(span.x, segment->to.y), fmaxf(span.y, segment->from.y)}};
    }
    return span;
}

static void the_leader_steps_down_and_the_stroke_runs_up(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("fps: 1000", "leader: 0.1, branches: 0, sheath: 0");
    int steps = 0;
    float tip = 3;
    for (int frame = 0; frame < 100; frame++) {
        float lowest = lit_heights(&rig, frame / 1000.0, 0).x;
        assert_between(lowest, -3.1, tip);
        steps += lowest < tip;
        tip = lowest;
        assert_true(lit_heights(&rig, frame / 1000.0, 1.5F).y < -3);
    }
    assert_between(steps, 10, 20);
    vec2s halfway = lit_heights(&rig, 0.1075, 1.5F);
    assert_close(halfway.x, -3, 0.1);
    assert_close(halfway.y, 0, 0.8);
    assert_close(lit_heights(&rig, 0.117, 1.5F).y, 3, 0.1);
}

static void later_strokes_reuse_the_channel_without_branches(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) branched = rig_of("", "strokes: 2, interval: 0.2, afterglow: 0");
    g_auto(BoltRig) bare = rig_of("", "strokes: 2, interval: 0.2, afterglow: 0, branches: 0");
    assert_true(draw_at(&branched, 0.02) > 2 * draw_at(&bare, 0.02));
    vec3s first = segment_at(&bare, 50)->to;
    assert_int_equal(draw_at(&branched, 0.22), draw_at(&bare, 0.22));
    assert_true(glms_vec3_eqv(segment_at(&branched, 50)->to, first));
}

static void a_storm_keeps_its_rate_and_region_for_an_hour(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig =
        rig_of("", "rate: 2, strokes: 1, region: [10, 0, 4], start: 5, end: 3605");
    assert_int_equal(find_strokes(&rig, 0, 4000), 7200);
    vec3s furthest = {0};
    for (int i = 1; i < 7200; i++) {
        assert_true(stroke_at(&rig, i)->time >= stroke_at(&rig, i - 1)->time);
        assert_int_not_equal(stroke_at(&rig, i)->key, stroke_at(&rig, i - 1)->key);
        furthest = glms_vec3_maxv(furthest, glms_vec3_abs(stroke_at(&rig, i)->impact));
    }
    assert_between(furthest.x, 4.95, 5);
    assert_between(furthest.z, 1.95, 2);
    assert_true(light_at(&rig, stroke_at(&rig, 7199)->time) > 1);

    g_auto(BoltRig) brief = rig_of("", "rate: 0.001, end: 0.001");
    assert_int_equal(find_strokes(&brief, 0, 4000), 0);
}

static void a_frame_does_not_depend_on_the_frames_before(G_GNUC_UNUSED void **state) {
    static const char *const bolts[] = {
        "rate: 9, region: [4, 0, 4], growth: breakdown, segments: 100",
        "type: arc, strands: 3, to: {keys: {0: [0, -3, 0], 1: [4, 2, 0]}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(bolts); i++) {
        g_auto(BoltRig) sequence = rig_of("", bolts[i]);
        for (int frame = 0; frame < 20; frame++) {
            g_auto(BoltRig) alone = rig_of("", bolts[i]);
            find_strokes(&sequence, 0, 2);
            g_autofree char *expected = frame_digest(&alone, frame / 24.0);
            g_autofree char *actual = frame_digest(&sequence, frame / 24.0);
            assert_string_equal(actual, expected);
        }
    }
}

static vec3s middle_of(const BoltRig *rig, double time) {
    return segment_at(rig, draw_at(rig, time) / 2)->from;
}

// So wide that the segments are the skeleton's.
#define BARE_ARC "type: arc, branches: 0, sheath: 0, width: 1, "

static void an_arc_writhes_smoothly_and_snaps_at_its_rate(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("fps: 1000", BARE_ARC "rate: 5");
    for (int frame = 1; frame <= 1000; frame++) {
        float moved = glms_vec3_distance(middle_of(&rig, frame / 1000.0),
                                         middle_of(&rig, (frame - 1) / 1000.0));
        if (frame % 200)
            assert_between(moved, 1e-6, 0.015);
        else
            assert_between(moved, 0.05, 5);
    }
    assert_int_equal(find_strokes(&rig, 0, 0.99), 5);
}

static void an_arc_bows_and_follows_its_ends(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("", BARE_ARC "jaggedness: 0, writhe: 0, rate: 0, bow: [0, 0, 2], "
                                              "to: {keys: {0: [0, -3, 0], 1: [6, 3, 0]}}");
    int count = draw_at(&rig, 0.5);
    assert_at(segment_at(&rig, count - 1)->to, 3, 0, 0);
    assert_close(middle_of(&rig, 0.5).z, 2, 0.25);
}

static void a_chain_hops_from_point_to_point(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig =
        rig_of("", "type: arc, through: [[1, 1, 0], [2, 0, 0]], hop: 0.25, rate: 0");
    assert_int_equal(find_strokes(&rig, 0, 9), 3);
    assert_at(stroke_at(&rig, 0)->impact, 1, 1, 0);
    assert_at(stroke_at(&rig, 1)->impact, 2, 0, 0);
    assert_at(stroke_at(&rig, 2)->impact, 0, -3, 0);
    assert_close(stroke_at(&rig, 2)->time, 0.5, 1e-9);
    assert_at(lightning_channel_point(rig.lightning, rig.bolt, stroke_at(&rig, 2), 0), 2, 0, 0);
}

static void loops_repeat_every_type_and_its_strokes(G_GNUC_UNUSED void **state) {
    static const char *const bolts[] = {"start: 0.9",
                                        "rate: 3.3, region: [5, 0, 0]",
                                        "rate: 8, start: 0.7, end: 1.2",
                                        "type: ribbon, start: 0.6",
                                        "type: arc, rate: 4.4, strands: 3, spread: 60",
                                        "type: arc, rate: 0",
                                        "type: arc, start: 0.7, duration: 0.6"};
    for (size_t i = 0; i < G_N_ELEMENTS(bolts); i++) {
        g_auto(BoltRig) rig = rig_of("loop: true\nduration: 1\nsize: [64, 64]", bolts[i]);
        assert_true(light_at(&rig, 0.013) + light_at(&rig, 0.1) + light_at(&rig, 0.2) > 0);
        for (int frame = 0; frame < 24; frame++)
            assert_close(light_at(&rig, frame / 24.0 - 1), light_at(&rig, frame / 24.0), 1e-3);
        int count = find_strokes(&rig, -0.995, 1.005) / 2;
        assert_true(count > 0);
        for (int s = 0; s < count; s++) {
            assert_close(stroke_at(&rig, s + count)->time - stroke_at(&rig, s)->time, 1, 1e-9);
            assert_int_equal(stroke_at(&rig, s + count)->key, stroke_at(&rig, s)->key);
        }
    }
    g_auto(BoltRig) steady =
        rig_of("loop: true\nduration: 1", BARE_ARC "rate: 0, writhe_speed: 1.3");
    assert_close(glms_vec3_distance(middle_of(&steady, 0.9999), middle_of(&steady, 0)), 0, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strokes_have_natural_counts_intervals_and_strengths),
        cmocka_unit_test(strokes_that_were_asked_for_all_fit_in_the_flash),
        cmocka_unit_test(a_flash_gives_the_same_light_at_every_frame_rate),
        cmocka_unit_test(the_return_stroke_has_over_99_percent_of_the_light),
        cmocka_unit_test(the_briefest_bolts_show_in_the_nearest_frame),
        cmocka_unit_test(a_strike_shows_at_once_and_through_most_of_its_duration),
        cmocka_unit_test(the_leader_steps_down_and_the_stroke_runs_up),
        cmocka_unit_test(later_strokes_reuse_the_channel_without_branches),
        cmocka_unit_test(a_storm_keeps_its_rate_and_region_for_an_hour),
        cmocka_unit_test(a_frame_does_not_depend_on_the_frames_before),
        cmocka_unit_test(an_arc_writhes_smoothly_and_snaps_at_its_rate),
        cmocka_unit_test(an_arc_bows_and_follows_its_ends),
        cmocka_unit_test(a_chain_hops_from_point_to_point),
        cmocka_unit_test(loops_repeat_every_type_and_its_strokes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
