// The shapes of bolts, measured over many seeds against the figures for real lightning.
#include "bolts.h"

#include "effect/lightning/bolt_channel.h"

enum { SEEDS = 40 };

static const double FIRST_STROKE = 0.02;

static double degrees_between(vec3s a, vec3s b) {
    return glm_deg(glms_vec3_angle(a, b));
}

static vec3s seen_from_the_front(const BoltSegment *segment) {
    return (vec3s){{segment->to.x - segment->from.x, segment->to.y - segment->from.y, 0}};
}

// Walks down a 4K picture of the channel in steps of a given length.
static double mean_turn(const char *fields, float step) {
    double turns = 0;
    int count = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        g_autofree char *settings = g_strdup_printf("size: [3840, 2160]\nseed: %d", seed);
        g_autofree char *bare = g_strconcat("branches: 0, sheath: 0, width: 0.001, ", fields, NULL);
        g_auto(BoltRig) rig = rig_of(settings, bare);
        vec3s last = {0};
        vec3s next = {0};
        for (int i = draw_at(&rig, FIRST_STROKE) - 1; i >= 0; i--) {
            next = glms_vec3_add(next, seen_from_the_front(segment_at(&rig, i)));
            if (glms_vec3_norm(next) < step)
                continue;
            if (glms_vec3_norm(last) > 0) {
                turns += degrees_between(last, next);
                count++;
            }
            last = next;
            next = glms_vec3_zero();
        }
    }
    return turns / count;
}

static void segments_turn_by_about_17_degrees_at_every_scale(G_GNUC_UNUSED void **state) {
    for (int parts = 16; parts <= 256; parts *= 4)
        assert_close(mean_turn("", 6.0F / (float)parts), 17, 2);
    assert_close(mean_turn("jaggedness: 30", 0.1F), 30, 3);
    assert_close(mean_turn("growth: breakdown, segments: 500", 0.1F), 17, 3);
}

static vec3s step_to(const Channel *channel, int index) {
    const ChannelNode *node = channel_node(channel, index);
    return glms_vec3_sub(node->position, channel_node(channel, node->parent)->position);
}

static void forks_have_natural_angles(G_GNUC_UNUSED void **state) {
    double between = 0;
    double trunk_turn = 0;
    int forks = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        g_auto(BoltRig) rig = rig_seeded(seed, "branches: 6");
        Discharge discharge = discharge_with_id(rig.scene, rig.bolt, 0);
        Channel *channel = channel_grow_fractal(&discharge);
        for (int i = channel->trunk_count; i < (int)channel->nodes->len; i++) {
            int fork = channel_node(channel, i)->parent;
            if (fork >= channel->trunk_count)
                continue;
            between += degrees_between(step_to(channel, i), step_to(channel, fork + 1));
            trunk_turn += degrees_between(step_to(channel, fork), step_to(channel, fork + 1));
            forks++;
        }
        channel_free(channel);
    }
    assert_int_equal(forks, 6 * SEEDS);
    assert_close(between / forks, 43, 2);
    assert_between(trunk_turn / forks, 22, 36);
}

static void branches_head_on_thinner_and_dimmer(G_GNUC_UNUSED void **state) {
    int deepest = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        g_auto(BoltRig) rig = rig_seeded(seed, "");
        Discharge discharge = discharge_with_id(rig.scene, rig.bolt, 0);
        Channel *channel = channel_grow_fractal(&discharge);
        double onward = 0;
        double length = 0;
        for (int i = channel->trunk_count; i < (int)channel->nodes->len; i++) {
            const ChannelNode *node = channel_node(channel, i);
            assert_true(node->width < channel_node(channel, node->parent)->width);
            assert_true(node->light < channel_node(channel, node->parent)->light);
            assert_between(glms_vec3_dot(node->position, channel->axis), -0.1, 1.02);
            onward += glms_vec3_dot(step_to(channel, i), channel->axis);
            length += glms_vec3_norm(step_to(channel, i));
            deepest = MAX(deepest, node->generation);
        }
        assert_between(onward / length, 0.35, 0.9);
        channel_free(channel);
    }
    assert_int_equal(deepest, 4);
}

static double boxes_touched(const BoltRig *rig, float side) {
    g_autoptr(GHashTable) boxes = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < (int)rig->segments->len; i++) {
        vec3s point = glms_vec3_adds(segment_at(rig, i)->to, 20);
        g_hash_table_add(boxes,
                         GINT_TO_POINTER((int)(point.x / side) * 4096 + (int)(point.y / side)));
    }
    return g_hash_table_size(boxes);
}

// By counting boxes from an 8th to a 128th of the bolt's length, as on a photograph.
static double mean_dimension(const char *fields, int seeds) {
    double sum = 0;
    for (int seed = 0; seed < seeds; seed++) {
        g_auto(BoltRig) rig = rig_seeded(seed, fields);
        draw_at(&rig, FIRST_STROKE);
        sum += log2(boxes_touched(&rig, 6.0F / 128) / boxes_touched(&rig, 6.0F / 8)) / 4;
    }
    return sum / seeds;
}

static void the_fractal_dimension_is_about_1_3(G_GNUC_UNUSED void **state) {
    assert_close(mean_dimension("sheath: 0", SEEDS), 1.3, 0.07);
    assert_close(mean_dimension("sheath: 0, growth: breakdown", 8), 1.3, 0.1);
    assert_between(mean_dimension("sheath: 0, branches: 0", SEEDS), 0.9, 1.1);
}

static void an_unbranched_channel_joins_its_ends_exactly(G_GNUC_UNUSED void **state) {
    static const char *const kinds[] = {
        "sheath: 0, branches: 0", "sheath: 0, branches: 0, growth: breakdown, segments: 200",
        "sheath: 0, branches: 0, type: arc, bow: [1, 1, 0]", "type: ribbon"};
    for (int i = 0; i < SEEDS; i++) {
        g_autofree char *fields =
            g_strconcat("from: [-2, 3, 1], to: [1.1, -3, 0], ", kinds[i % 4], NULL);
        g_auto(BoltRig) rig = rig_seeded(i, fields);
        int count = draw_at(&rig, FIRST_STROKE);
        vec3s reached = {{-2, 3, 1}};
        for (int s = 0; s < count; s++) {
            assert_true(glms_vec3_eqv(segment_at(&rig, s)->from, reached));
            reached = segment_at(&rig, s)->to;
        }
        assert_true(glms_vec3_eqv(reached, (vec3s){{1.1F, -3, 0}}));
    }
}

static void detail_follows_the_image_size_and_keeps_the_light(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) small = rig_of("size: [320, 180]", "width: 0.005");
    g_auto(BoltRig) large = rig_of("size: [3840, 2160]", "width: 0.005");
    assert_close(light_at(&large, FIRST_STROKE) / light_at(&small, FIRST_STROKE), 1, 0.005);
    assert_true(large.segments->len > 2 * small.segments->len);

    g_auto(BoltRig) core = rig_of("size: [3840, 2160]", "width: 0.005, sheath: 0, branches: 0");
    const double pixel = 2 * 10 * tan(G_PI / 9) / 2160;
    for (int i = draw_at(&core, FIRST_STROKE) - 1; i >= 0; i--)
        assert_between(glms_vec3_norm(seen_from_the_front(segment_at(&core, i))) / pixel, 0, 6.5);
}

static void breakdown_finds_the_nearest_target(G_GNUC_UNUSED void **state) {
    for (int seed = 0; seed < 10; seed++) {
        g_auto(BoltRig) rig = rig_seeded(seed, "growth: breakdown, segments: 400, to: [0, -6, 0], "
                                               "targets: [[7, -3, 0], [-3, -1, 0], [0, 12, 0]]");
        find_strokes(&rig, 0, 1);
        assert_at(stroke_at(&rig, 0)->impact, -3, -1, 0);
    }
}

static void breakdown_goes_round_obstacles(G_GNUC_UNUSED void **state) {
    for (int seed = 0; seed < 10; seed++) {
        // The nearer target lies in a closed box, and `to` under a thin roof.
        g_auto(BoltRig) rig = rig_seeded(
            seed, "growth: breakdown, segments: 800, targets: [[3, 3, 0]], obstacles: {"
                  "ball: {position: [0, 1, 0], size: 2}, safe: {shape: box, position: [3, 3, 0]},"
                  "roof: {shape: box, position: [0, -2, 0], size: [4, 0.01, 4]}}");
        for (int i = draw_at(&rig, FIRST_STROKE) - 1; i >= 0; i--) {
            const BoltSegment *segment = segment_at(&rig, i);
            assert_between(glms_vec3_distance(segment->to, (vec3s){{0, 1, 0}}), 0.96, 20);
            if ((segment->from.y < -2) != (segment->to.y < -2))
                assert_between(fmaxf(fabsf(segment->to.x), fabsf(segment->to.z)), 1.88, 20);
        }
        find_strokes(&rig, 0, 1);
        assert_at(stroke_at(&rig, 0)->impact, 0, -3, 0);
    }
}

static void breakdown_stops_at_a_wall_that_it_cannot_pass(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("", "growth: breakdown, segments: 800, "
                                     "obstacles: {shell: {position: [0, -3, 0], size: 2}}");
    find_strokes(&rig, 0, 1);
    assert_between(glms_vec3_distance(stroke_at(&rig, 0)->impact, (vec3s){{0, -3, 0}}), 0.98, 1.25);
}

static void strands_fan_out_evenly(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("", "type: arc, from: [0, 0, 0], to: [0, 4, 0], strands: 64, "
                                     "spread: 180, reach: 0.5, rate: 0");
    assert_int_equal(find_strokes(&rig, 0, 1), 64);
    vec3s sum = {0};
    for (int i = 0; i < 64; i++) {
        assert_close(glms_vec3_norm(stroke_at(&rig, i)->impact), 2, 1e-4);
        sum = glms_vec3_add(sum, stroke_at(&rig, i)->impact);
    }
    assert_between(glms_vec3_norm(sum) / 64, 0, 0.2);
}

#define ASCENSION "type: ribbon, from: [0, 0, 0], to: [0, 15, 0]"

static float corner_x(const BoltRig *rig, double time) {
    draw_at(rig, time);
    return segment_at(rig, 7)->from.x;
}

static float middle_width(const BoltRig *rig, double time) {
    return draw_at(rig, time) ? segment_at(rig, 7)->width[0] : 0;
}

static void a_ribbon_has_15_jittered_points_and_tapers(G_GNUC_UNUSED void **state) {
    vec3s furthest = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        g_auto(BoltRig) rig = rig_seeded(seed, ASCENSION ", swell: {amount: 0}");
        assert_int_equal(draw_at(&rig, 0), 14);
        for (int i = 0; i < 14; i++) {
            assert_true(segment_at(&rig, i)->flat);
            assert_close(segment_at(&rig, i)->from.y, 15.0 * i / 14, 1e-4);
            assert_close(segment_at(&rig, i)->width[0], 0.3 * sin(G_PI * i / 14), 1e-5);
            furthest = glms_vec3_maxv(furthest, glms_vec3_abs(segment_at(&rig, i)->from));
        }
    }
    assert_between(furthest.x, 0.48, 0.5);
    assert_between(furthest.z, 0.48, 0.5);
}

static void a_ribbon_morphs_swells_and_fades_on_time(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig = rig_of("", ASCENSION ", swell: {amount: 0}");
    float first = corner_x(&rig, 0);
    float second = corner_x(&rig, 0.6);
    assert_close(corner_x(&rig, 0.1), first, 1e-6);
    assert_close((corner_x(&rig, 0.25) - first) / (second - first), 1 - pow(0.5, 3), 1e-3);
    assert_close(corner_x(&rig, 0.4), second, 1e-6);
    assert_close(middle_width(&rig, 0.5), 0.3, 1e-6);
    assert_close(middle_width(&rig, 0.625), 0.3 * (1 - 4 * pow(0.25, 3)), 1e-6);
    assert_close(middle_width(&rig, 1), 0, 1e-6);

    g_auto(BoltRig) swollen = rig_of("", ASCENSION ", swell: {amount: 0.5, speed: 2}");
    assert_close(middle_width(&swollen, 0), 0.15, 1e-6);
    assert_close(middle_width(&swollen, 0.25), 0.3, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_turn_by_about_17_degrees_at_every_scale),
        cmocka_unit_test(forks_have_natural_angles),
        cmocka_unit_test(branches_head_on_thinner_and_dimmer),
        cmocka_unit_test(the_fractal_dimension_is_about_1_3),
        cmocka_unit_test(an_unbranched_channel_joins_its_ends_exactly),
        cmocka_unit_test(detail_follows_the_image_size_and_keeps_the_light),
        cmocka_unit_test(breakdown_finds_the_nearest_target),
        cmocka_unit_test(breakdown_goes_round_obstacles),
        cmocka_unit_test(breakdown_stops_at_a_wall_that_it_cannot_pass),
        cmocka_unit_test(strands_fan_out_evenly),
        cmocka_unit_test(a_ribbon_has_15_jittered_points_and_tapers),
        cmocka_unit_test(a_ribbon_morphs_swells_and_fades_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
