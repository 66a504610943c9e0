// Bolts land on the set, and go round it.
#include "bolts.h"

#include "effect/set/set_queries.h"

#define GROUND "ground: {shape: plane, rotation: [-90, 0, 0], size: 90, position: [0, -3, 0]}"
#define SEEKER "type: arc, rate: 0, from: [0, 0, 0], to: [0, 9, 0], wander: 0, "

static vec3s impact_of(const char *holdouts, const char *fields) {
    g_autofree char *settings = g_strdup_printf("holdouts: {%s}", holdouts);
    g_auto(BoltRig) rig = rig_of(settings, fields);
    assert_int_equal(find_strokes(&rig, 0, 9), 1);
    return stroke_at(&rig, 0)->impact;
}

static void assert_place(vec3s place, float x, float y) {
    assert_true(glms_vec3_distance(place, (vec3s){{x, y, 0}}) < 1e-4F);
}

static void a_bolt_seeks_the_nearest_surface(G_GNUC_UNUSED void **state) {
    static const char set[] =
        GROUND ", box: {shape: cube, position: {keys: {0: [2.5, 0, 0], 1: [9, 0, 0]}}}";
    assert_place(impact_of(set, SEEKER "seek: nearest"), 2, 0);
    assert_place(impact_of(set, SEEKER "seek: nearest, start: 0.5"), 0, -3);
    assert_place(impact_of(set, SEEKER "seek: nearest, holdouts: [ground]"), 0, -3);
    assert_place(impact_of(set, SEEKER "seek: 1.9"), 0, 9);
    assert_place(impact_of(GROUND
                           ", wand: {shape: cube, size: [0.2, 4, 0.2], position: [0, 1.9, 0]}",
                           SEEKER "seek: nearest"),
                 0, -3);
}

static void an_arc_stays_on_a_holdout_that_moves(G_GNUC_UNUSED void **state) {
    g_auto(BoltRig) rig =
        rig_of("holdouts: {box: {shape: cube, position: {keys: {0: [2.5, 0, 0], 1: [2.5, 4, 0]}}}}",
               SEEKER "seek: nearest");
    float nearest = INFINITY;
    for (int i = draw_at(&rig, 0.75); i-- > 0;)
        nearest = fminf(nearest, glms_vec3_distance(segment_at(&rig, i)->to, (vec3s){{2, 3, 0}}));
    assert_true(nearest < 1e-3F);
}

static int count_crossings(const BoltRig *rig) {
    const SetGeometry *geometry = set_geometry_acquire(rig->scene);
    SetPose *pose = set_pose_new(geometry, 0, 0);
    int count = 0;
    for (int i = draw_at(rig, 0.05); i-- > 0;) {
        const BoltSegment *segment = segment_at(rig, i);
        // The core alone, as the sheath takes short cuts.
        count += segment->width[0] < 0.05F && set_cast(pose, (bool[]){false, true, true, true},
                                                       segment->from, segment->to, &(SetHit){0});
    }
    set_pose_free(pose);
    set_geometry_release(geometry);
    return count;
}

static void a_bolt_finds_its_way_under_a_roof(G_GNUC_UNUSED void **state) {
    for (int seed = 0; seed < 6; seed++) {
        g_autofree char *settings = g_strdup_printf(
            "seed: %d\nholdouts: {" GROUND ", roof: {shape: cube, size: [7, 0.1, 7]},"
            "side: {shape: plane, size: [7, 3, 1], position: [0, -1.5, 3.5]},"
            "tank: {shape: sphere, size: 2, position: [0, 1.5, 0]}}",
            seed);
        g_auto(BoltRig) rig =
            rig_of(settings, seed ? "growth: breakdown, avoid: true" : "growth: breakdown");
        assert_int_equal(count_crossings(&rig) == 0, seed > 0);
        assert_true(find_strokes(&rig, 0, 9) > 0);
        assert_place(stroke_at(&rig, 0)->impact, 0, -3);
    }
}

static void a_bolt_that_is_shut_out_ends_outside(G_GNUC_UNUSED void **state) {
    vec3s impact = impact_of("box: {shape: cube, size: 3, position: [0, -3, 0]}",
                             "growth: breakdown, avoid: true, strokes: 1");
    float out = glms_vec3_max(glms_vec3_abs(glms_vec3_add(impact, (vec3s){{0, 3, 0}})));
    assert_true(out >= 1.5F && out < 1.6F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_seeks_the_nearest_surface),
        cmocka_unit_test(an_arc_stays_on_a_holdout_that_moves),
        cmocka_unit_test(a_bolt_finds_its_way_under_a_roof),
        cmocka_unit_test(a_bolt_that_is_shut_out_ends_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
