#include "load/fields/scene_fields.h"
#include "tests/unit/scene_text.h"

static void defaults_are_the_documented_ones(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("emitters: {a: {rate: 1}}");
    assert_int_equal(scene->size[0], 1920);
    assert_int_equal(scene_frame_count(scene), 48);
    assert_false(scene->has_background);
    assert_int_equal(scene->tonemap, TONEMAP_NEUTRAL);
    const Emitter *emitter = scene->emitters;
    assert_true(isinf(emitter->duration));
    assert_vector(value_at(&emitter->size, 0), 0.1, 0.1, 0.1);
    assert_vector(value_at(&emitter->color, 0), 1, 1, 1);
    assert_float_equal(value_number_at(&emitter->spread, 0), 180, 0);
    assert_int_equal(emitter->color_end.form, VALUE_ABSENT);
    assert_int_equal(emitter->flipbook.frames, 1);
    assert_false(emitter->floor.present);
}

static void frame_rates_become_exact_fractions(void **state) {
    (void)state;
    const struct {
        const char *text;
        FrameRate rate;
    } cases[] = {{"fps: 23.976", {24000, 1001}}, {"fps: 29.97", {30000, 1001}},
                 {"fps: 59.94", {60000, 1001}},  {"fps: 24000/1001", {24000, 1001}},
                 {"fps: 12.5", {25, 2}},         {"fps: 100/3", {100, 3}},
                 {"fps: '2.4e1'", {24, 1}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scene) scene = LOAD(cases[i].text);
        assert_memory_equal(&scene->fps, &cases[i].rate, sizeof(FrameRate));
    }
}

static void frames_count_up_and_wrap_in_a_loop(void **state) {
    (void)state;
    g_autoptr(Scene) plain = LOAD("{fps: 30, duration: 0.1, first_frame: 1001}");
    assert_int_equal(scene_frame_count(plain), 3);
    assert_true(scene_frame_time(plain, 998) == -0.1);
    g_autoptr(Scene) looping = LOAD("{fps: 10, duration: 0.95, loop: yes}");
    assert_int_equal(scene_frame_count(looping), 10);
    assert_true(scene_frame_time(looping, 11) == 0);
    assert_true(scene_frame_time(looping, 0) == 0.9);
}

static void values_take_every_form(void **state) {
    (void)state;
    g_autoptr(Scene) scene =
        LOAD("points: {ball: {keys: {2: [4, 0], 0: [0, 0]}, ease: easeInQuad}}\n"
             "emitters: {a: {burst: 1e2, follow: ball, spin: 90,\n"
             "  size: {min: 1, max: 2}, size_over_life: {0: [1, 2], 1: 0},\n"
             "  color: {pick: ['#f80', Navy, [2, 0, .5]]},\n"
             "  shape: {type: line, size: 3}, direction: outward}}");
    const Emitter *emitter = scene->emitters;
    assert_int_equal(emitter->burst, 100);
    assert_vector(value_at(&emitter->follow, 1), 1, 0, 0);
    assert_vector(value_at(&emitter->spin, 0), 0, 0, 90);
    assert_true(emitter->size.form == VALUE_RANGE && emitter->size.scalar);
    assert_vector(value_at(&emitter->size_over_life, 0.5), 0.5, 1, 0.5);
    assert_vector(emitter->color.keys[0].value, 1, 0.246201, 0);
    assert_vector(emitter->color.keys[1].value, 0, 0, 0.215861);
    assert_vector(emitter->color.keys[2].value, 2, 0, 0.5);
    assert_vector(value_at(&emitter->shape.size, 0), 3, 0, 0);
    assert_true(emitter->outward && !value_is_used(&emitter->spread));
}

static void a_kind_merges_under_its_users(void **state) {
    (void)state;
    g_autoptr(Scene) scene =
        LOAD("particles: {spark: {speed: 5, drag: 2, shape: {type: ring, radius: 3},\n"
             "                    forces: {pull: {type: attractor, strength: 4}}}}\n"
             "emitters:\n"
             "  b: {kind: spark, rate: 1, shape: {thickness: 1}, forces: {pull: {radius: 7}}}\n"
             "  a: {kind: spark, rate: 1, shape: box, drag: ~, forces: {air: lorenz}}\n");
    const Emitter *a = &scene->emitters[0];
    const Emitter *b = &scene->emitters[1];
    assert_true(a->shape.type == SHAPE_BOX && !value_is_used(&a->drag));
    assert_true(a->force_count == 2 && a->step == 1.0 / 240);
    assert_true(b->shape.type == SHAPE_RING && value_number_at(&b->shape.radius, 0) == 3);
    assert_true(b->forces->strength == 4 && b->forces->radius == 7 && b->step == 1.0 / 60);
}

static void an_override_changes_only_its_own_path(void **state) {
    (void)state;
    const char *text =
        "emitters: {a.1: &both {rate: 1, shape: sphere, position: {keys: {0: [1, 2, 3]}}},\n"
        "           b: *both, c: *both}";
    g_autoptr(Scene) scene =
        LOAD(text, "emitters.a.1.shape.radius=2", "emitters.a.1.position.keys.0.5=[7, 7]",
             "emitters.b.position.keys.0=[9, 2, 3]", "emitters.c=null", "emitters.d={burst: 3}",
             "background=#fff", "seed=9007199254740993");
    const Emitter *emitters = scene->emitters;
    assert_int_equal(scene->emitter_count, 3);
    assert_true(emitters[0].shape.type == SHAPE_SPHERE);
    assert_true(value_number_at(&emitters[0].shape.radius, 0) == 2);
    assert_true(value_number_at(&emitters[1].shape.radius, 0) == 1);
    assert_vector(value_at(&emitters[0].position, 0.25), 4, 4.5, 1.5);
    assert_vector(value_at(&emitters[1].position, 1), 9, 2, 3);
    assert_int_equal(emitters[2].burst, 3);
    assert_true(scene->has_background && scene->seed == 9007199254740993);
}

static void sub_emitters_find_their_parents(void **state) {
    (void)state;
    g_autoptr(Scene) scene =
        LOAD("emitters: {a: {parent: b, burst: 2}, b: {parent: hit, burst: 2}}\n"
             "lightning: {hit: {from: [0, 1], to: [0, 0]}}");
    assert_ptr_equal(scene->emitters[0].parent, &scene->emitters[1]);
    assert_int_equal(scene->emitters[0].trigger, TRIGGER_DEATH);
    assert_ptr_equal(scene->emitters[1].parent_bolt, scene->bolts);
    assert_int_equal(scene->emitters[1].trigger, TRIGGER_IMPACT);
}

// Positive if the triangles face outwards.
static float volume_of(const Mesh *mesh) {
    float volume = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const MeshVertex *a = &mesh->vertices[mesh->triangles[i][0]];
        vec3s b = glms_vec3_sub(mesh->vertices[mesh->triangles[i][1]].position, a->position);
        vec3s c = glms_vec3_sub(mesh->vertices[mesh->triangles[i][2]].position, a->position);
        assert_true(glms_vec3_dot(glms_vec3_cross(b, c), a->normal) > 0);
        volume += glms_vec3_dot(glms_vec3_cross(b, c), a->position) / 6;
    }
    return volume;
}

static void built_in_solids_are_closed_and_one_across(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("holdouts: {a: box, b: sphere, c: plane}");
    const Mesh *sphere = scene->holdouts[1].shape.mesh;
    assert_float_equal(volume_of(scene->holdouts[0].shape.mesh), 1, 1e-6);
    assert_true(sphere->triangle_count == 320 && sphere->vertex_count == 162);
    assert_float_equal(volume_of(sphere), G_PI / 6, 0.02);
    assert_float_equal(volume_of(scene->holdouts[2].shape.mesh), 0, 0);
}

static bool same_fingerprint(const char *first, const char *second) {
    g_autoptr(Scene) a = LOAD(first);
    g_autoptr(Scene) b = LOAD(second);
    return g_str_equal(scene_fingerprint(a), scene_fingerprint(b));
}

static void the_fingerprint_follows_meaning(void **state) {
    (void)state;
    assert_true(same_fingerprint(
        "emitters: {a: {rate: 1000, color: red}, b: {burst: 1, ease: out_cubic}}",
        "particles: {k: {color: '#F00'}} # a comment\nfps: 24\n"
        "emitters: {b: {ease: cubicOut, burst: '1', speed: 1}, a: {kind: k, rate: 1e3}}"));
    const char *const changes[][2] = {
        {"emitters: {a: {rate: 1}}", "emitters: {b: {rate: 1}}"},
        {"emitters: {a: {rate: 1}}", "emitters: {a: {rate: 1, floor: {}}}"},
        {"emitters: {a: {rate: 1, spread: 0}}", "emitters: {a: {rate: 1, direction: outward}}"},
        {"emitters: {a: {rate: 1, mesh: cube}}", "emitters: {a: {rate: 1, mesh: sphere}}"},
        {"emitters: {a: {rate: 1, shape: {type: mesh, file: cube}}}",
         "emitters: {a: {rate: 1, shape: {type: mesh, file: sphere}}}"},
        {"emitters: {a: {rate: 1, size: {min: 1, max: 2}}}",
         "emitters: {a: {rate: 1, size: {min: [1, 1, 1], max: [2, 2, 2]}}}"},
        {"background: transparent", "background: black"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_false(same_fingerprint(changes[i][0], changes[i][1]));
}

static void assert_dependencies_exist(const Table *table) {
    for (const Field *field = table->fields; field->name; field++) {
        if (field->table)
            assert_dependencies_exist(field->table);
        for (int i = 0; field->only && field->only->depends_on[i]; i++) {
            g_auto(GStrv) steps = g_strsplit(field->only->depends_on[i], ".", -1);
            const Table *inner = table;
            for (char **step = steps; *step; step++) {
                if (g_str_equal(*step, "*"))
                    continue;
                const Field *found = table_find(inner, *step);
                if (!found)
                    g_error("'%s' depends on '%s', which is no field", field->name, *step);
                inner = found->table;
            }
        }
    }
}

static void conditions_depend_on_fields_that_exist(void **state) {
    (void)state;
    assert_dependencies_exist(&scene_table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_the_documented_ones),
        cmocka_unit_test(frame_rates_become_exact_fractions),
        cmocka_unit_test(frames_count_up_and_wrap_in_a_loop),
        cmocka_unit_test(values_take_every_form),
        cmocka_unit_test(a_kind_merges_under_its_users),
        cmocka_unit_test(an_override_changes_only_its_own_path),
        cmocka_unit_test(sub_emitters_find_their_parents),
        cmocka_unit_test(built_in_solids_are_closed_and_one_across),
        cmocka_unit_test(the_fingerprint_follows_meaning),
        cmocka_unit_test(conditions_depend_on_fields_that_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
