// What effects load as, and how long they show.
#include "scene/span.h"
#include "tests/unit/sample_files.h"
#include "tests/unit/scene_text.h"

static const char *const files[][2] = {
    {"puff.yaml", "seed: 10\npoints: {p: [1, 2, 3]}\n"
                  "emitters: {a: {burst: 1, lifetime: 2, position: p, mesh: bit.obj,"
                  " size: {keys: {0: 1, 1: 2}}}}"},
    {"pair.yaml", "seed: 100\neffects: {one: {file: puff.yaml}, two: {file: puff.yaml, seed: 7}}"},
    {"bit.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
};

static int write_files(void **folder) {
    return samples_write(folder, files, G_N_ELEMENTS(files));
}

static void equal_entries_share_a_scene_and_others_their_assets(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("effects:\n"
                                  "  a: {file: puff.yaml}\n"
                                  "  b: {file: ./puff.yaml, seed: 10, scale: 2}\n"
                                  "  c: {file: puff.yaml, set: {points.p: [4, 5, 6]}}\n"
                                  "  d: {file: puff.yaml, set: {points.p: [4, 5, 6]}}\n");
    const Effect *effects = scene->effects;
    assert_ptr_equal(effects[0].scene, effects[1].scene);
    assert_ptr_equal(effects[2].scene, effects[3].scene);
    const Emitter *plain = effects[0].scene->emitters;
    const Emitter *moved = effects[2].scene->emitters;
    assert_vector(value_at(&plain->position, 0), 1, 2, 3);
    assert_vector(value_at(&moved->position, 0), 4, 5, 6);
    assert_ptr_equal(plain->mesh.mesh, moved->mesh.mesh);
    assert_ptr_equal(plain->size.keys, moved->size.keys);
}

static void seeds_move_as_far_as_the_holders(void **state) {
    (void)state;
    static const struct {
        const char *override;
        int pair, one, two;
    } cases[] = {
        {"fps=30", 100, 10, 7},
        {"seed=8", 103, 13, 10},
        {"effects.a.seed=90", 90, 0, -3},
        {"effects.a.set.seed=101", 101, 11, 8},
        {"effects.a.effects.one.seed=1", 100, 1, 7},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scene) scene =
            LOAD("seed: 5\neffects: {a: {file: pair.yaml}}", cases[i].override);
        const Scene *pair = scene->effects->scene;
        assert_int_equal(pair->seed, cases[i].pair);
        assert_int_equal(pair->effects[0].scene->seed, cases[i].one);
        assert_int_equal(pair->effects[1].scene->seed, cases[i].two);
    }
}

static void the_command_line_wins_at_any_depth(void **state) {
    (void)state;
    const char *text = "effects: {a: {file: pair.yaml, set: {effects.one.emitters.a.burst: 2}}}";
    static const char *const overrides[] = {"effects.a.scale=2",
                                            "effects.a.effects.one.emitters.a.burst=3",
                                            "effects.a.set.effects.one.set.emitters.a.burst=4"};
    for (int i = 0; i < 3; i++) {
        g_autoptr(Scene) scene = LOAD(text, overrides[i]);
        const Effect *inner = scene->effects->scene->effects;
        assert_int_equal(inner[0].scene->emitters->burst, 2 + i);
        assert_int_equal(inner[1].scene->emitters->burst, 1);
    }
}

static void a_parent_may_be_deep_in_a_sibling(void **state) {
    (void)state;
    g_autoptr(Scene) scene =
        LOAD("effects: {a: {file: pair.yaml}, b: {file: puff.yaml, parent: a.two.a, start: 1}}");
    const Effect *child = &scene->effects[1];
    assert_int_equal(child->parent_depth, 2);
    assert_ptr_equal(child->parent_path[0], &scene->effects[0]);
    assert_string_equal(child->parent_path[1]->name, "two");
    assert_ptr_equal(child->parent, child->parent_path[1]->scene->emitters);
    assert_int_equal(child->trigger, TRIGGER_DEATH);
    assert_true(scene_fades(scene) == 2 + 1 + 2);
    assert_true(scene_last_birth(scene) == 0);
}

static void an_effect_lasts_until_its_last_particle_dies(void **state) {
    (void)state;
    static const struct {
        const char *fields;
        double lasts;
    } cases[] = {
        {"time_scale: 0.1, start: 9", 2},
        {"set: {time_scale: 0.5}", 4},
        {"set: {time_scale: 0}", INFINITY},
        {"set: {time: {keys: {0: 0, 7: 3}}}", 7},
        {"set: {time: {keys: {0: 0, 7: 1}}}", INFINITY},
        {"set: {loop: true}", INFINITY},
        {"set: {loop: true}, duration: 3", 5},
        {"set: {emitters.a.rate: 5}", INFINITY},
        {"set: {emitters.a.rate: 5}, duration: 1", 3},
        {"set: {emitters.a.rate: {keys: {0: 5, 4: 0}}}", 6},
        {"set: {emitters.a.every: 1, emitters.a.repeats: 3, emitters.a.delay: 1}", 5},
        {"set: {emitters.a.lifetime: forever}, duration: 1", INFINITY},
        {"set: {emitters.b: {parent: a, rate: 1, duration: 1, lifetime: {min: 1, max: 4}}}", 7},
        {"set: {lightning.z: {start: 3, duration: 1}}", 4},
        {"set: {lightning.z: {rate: 2, end: 5, duration: 1}}", 6},
        {"set: {lightning.z: {type: arc, rate: 0}}, duration: 1", INFINITY},
        {"set: {effects.e: {file: bit.yaml, start: 1, time_scale: {min: 0.25, max: 1}}}", 9},
    };
    assert_true(g_file_set_contents("bit.yaml", files[0][1], -1, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("effects: {a: {file: puff.yaml, %s}}", cases[i].fields);
        g_autoptr(Scene) scene = LOAD(text);
        if (effect_lasts(scene->effects) != cases[i].lasts)
            fail_msg("%s lasts %g", cases[i].fields, effect_lasts(scene->effects));
    }
}

static void append_name(const ScenePart *part, void *names) {
    g_string_append_printf(names, part->effect ? "[%s] " : "%s ", part->name);
}

static void parts_are_visited_by_their_full_names(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("lightning: {z: {}}\neffects: {p: {file: pair.yaml}}");
    g_autoptr(GString) names = g_string_new(NULL);
    scene_visit(scene, append_name, names);
    assert_string_equal(names->str, "z [p] [p.one] p.one.a [p.two] p.two.a ");
}

static void the_fingerprint_follows_what_is_used(void **state) {
    (void)state;
    const char *text = "effects: {a: {file: pair.yaml}}";
    g_autoptr(Scene) scene = LOAD(text);
    g_autoptr(Scene) same = LOAD(text, "effects.a.effects.one.emitters.a.lifetime=4/2");
    g_autoptr(Scene) other = LOAD(text, "effects.a.effects.one.emitters.a.lifetime=3");
    assert_string_equal(scene_fingerprint(scene), scene_fingerprint(same));
    assert_string_not_equal(scene_fingerprint(scene), scene_fingerprint(other));
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_true(g_strv_contains(scene_asset_paths(scene), files[i][0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_entries_share_a_scene_and_others_their_assets),
        cmocka_unit_test(seeds_move_as_far_as_the_holders),
        cmocka_unit_test(the_command_line_wins_at_any_depth),
        cmocka_unit_test(a_parent_may_be_deep_in_a_sibling),
        cmocka_unit_test(an_effect_lasts_until_its_last_particle_dies),
        cmocka_unit_test(parts_are_visited_by_their_full_names),
        cmocka_unit_test(the_fingerprint_follows_what_is_used),
    };
    return cmocka_run_group_tests(tests, write_files, samples_remove);
}
