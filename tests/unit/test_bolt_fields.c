// Every field of a bolt matters, and bad or degenerate bolts do no harm.
#include "bolts.h"

#include "load/fields/bolt_fields.h"

#define STRIKE "strokes: 2"
#define ARC "type: arc"
#define RIBBON "type: ribbon"
#define ALONG "type: arc, along: p, progress: 0.8"
#define GROWN "growth: breakdown, segments: 300"

static const struct {
    const char *field, *value;
    const char *bolts[5]; // it changes each of these
} changes[] = {
    {"type", "arc", {"start: 0"}},
    {"from", "[1, 3, 0]", {STRIKE, ARC, RIBBON, GROWN}},
    {"to", "[1, -3, 0]", {STRIKE, ARC, RIBBON, GROWN}},
    {"start", "0.1", {STRIKE, ARC, RIBBON, ALONG}},
    {"duration", "0.2", {STRIKE, ARC, RIBBON, ALONG}},
    {"rate", "9", {STRIKE, ARC, RIBBON, ALONG}},
    {"end", "0.1", {"rate: 9", RIBBON ", rate: 9"}},
    {"region", "[1, 0, 0]", {STRIKE, RIBBON}},
    {"width", "0.1", {STRIKE, ARC, RIBBON, ALONG}},
    {"color", "red", {STRIKE, ARC, RIBBON, ALONG}},
    {"color_end", "red", {STRIKE, ARC, RIBBON, ALONG}},
    {"intensity", "3", {STRIKE, ARC, RIBBON, ALONG}},
    {"taper", "0.5", {STRIKE, ARC, RIBBON, GROWN, ALONG}},
    {"flash", "2", {STRIKE, ARC, RIBBON, ALONG}},
    {"core", "0", {STRIKE, ARC, ALONG}},
    {"sheath", "1", {STRIKE, ARC, ALONG}},
    {"sheath_width", "2", {STRIKE, ARC, ALONG}},
    {"flicker", "0", {STRIKE, ARC, ALONG}},
    {"jaggedness", "5", {STRIKE, ARC, GROWN, ALONG}},
    {"branches", "1", {STRIKE, ARC, GROWN, ALONG}},
    {"generations", "1", {STRIKE, ARC, GROWN, ALONG}},
    {"branch_angle", "20", {STRIKE, ARC, GROWN, ALONG}},
    {"branch_length", "0.1", {STRIKE, ARC, ALONG}},
    {"branch_intensity", "2", {STRIKE, ARC, GROWN, ALONG}},
    {"growth", "breakdown", {STRIKE, ARC}},
    {"segments", "100", {"growth: breakdown"}},
    {"targets", "[[1, 0, 0]]", {GROWN, ARC ", " GROWN}},
    {"obstacles", "{a: {size: 2}}", {GROWN, ARC ", " GROWN}},
    {"avoid", "true", {GROWN, ARC ", " GROWN}},
    {"seek", "5", {STRIKE, ARC, RIBBON, GROWN}},
    {"wander", "1", {"seek: nearest"}},
    {"holdouts", "[far]", {"seek: nearest", GROWN ", avoid: true"}},
    {"leader", "0.1", {STRIKE}},
    {"leader_intensity", "0.1", {STRIKE}},
    {"strokes", "30", {"start: 0"}},
    {"interval", "0.2", {STRIKE}},
    {"afterglow", "0", {STRIKE}},
    {"through", "[[1, 0, 0]]", {ARC}},
    {"hop", "0.1", {ARC ", through: [[1, 0, 0]]"}},
    {"strands", "2", {ARC, ALONG}},
    {"spread", "30", {ARC}},
    {"reach", "0.5", {ARC}},
    {"writhe", "0.2", {ARC, ALONG}},
    {"writhe_speed", "9", {ARC, ALONG}},
    {"bow", "[1, 0, 0]", {ARC}},
    {"along", "p", {"type: arc"}},
    {"progress", "0.5", {"type: arc, along: p"}},
    {"erase", "0.5", {ALONG}},
    {"progress_direction", "[-1, 0, 0]", {ALONG}},
    {"erase_direction", "[-1, 0, 0]", {ALONG ", erase: 0.3"}},
    {"head", "0", {ALONG}},
    {"points", "6", {RIBBON}},
    {"jitter", "1", {RIBBON}},
    {"swell", "{amount: 1}", {RIBBON}},
    {"swell", "{length: 0.2}", {RIBBON}},
    {"swell", "{speed: 2}", {RIBBON}},
    {"morph", "{start: 0}", {RIBBON}},
    {"morph", "{end: 0.9}", {RIBBON}},
    {"morph", "{ease: linear}", {RIBBON}},
    {"fade", "{start: 0}", {RIBBON}},
    {"fade", "{end: 0.6}", {RIBBON}},
    {"fade", "{ease: linear}", {RIBBON}},
};

static char *film_digest(const char *fields) {
    g_auto(BoltRig) rig =
        rig_of("size: [64, 64]\npaths: {p: {points: [[0, 0], [3, 0], [0, 3]]}}\n"
               "holdouts: {near: {shape: cube}, far: {shape: cube, position: [9, 0, 0]}}",
               fields);
    GString *digests = g_string_new("");
    for (int frame = 0; frame < 15; frame++) {
        g_autofree char *digest = frame_digest(&rig, frame / 24.0);
        g_string_append(digests, digest);
    }
    return g_string_free(digests, false);
}

static void each_field_changes_the_result(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        for (int b = 0; b < 5 && changes[i].bolts[b]; b++) {
            g_autofree char *changed = g_strdup_printf("%s, %s: %s", changes[i].bolts[b],
                                                       changes[i].field, changes[i].value);
            g_autofree char *before = film_digest(changes[i].bolts[b]);
            g_autofree char *after = film_digest(changed);
            if (g_str_equal(before, after))
                fail_msg("the last field of {%s} changes nothing", changed);
        }
}

static void no_field_is_left_out_above(G_GNUC_UNUSED void **state) {
    for (const Field *field = bolt_table.fields; field->name; field++) {
        // The renderer reads `order`, and tests/program/test_lightning.py checks it.
        bool tried = g_str_equal(field->name, "order");
        for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
            tried |= g_str_equal(field->name, changes[i].field);
        if (!tried)
            fail_msg("no test changes '%s'", field->name);
    }
}

static void mistakes_are_located_and_named(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[][3] = {
        {"", "strands: 2", "'strands' only applies"},
        {"", ARC ", strokes: 2", "'strokes' only applies"},
        {"", RIBBON ", branches: 2", "'branches' only applies"},
        {"", "targets: [[0, 0, 0]]", "growth: breakdown"},
        {"", GROWN ", branch_length: 0.2", "growth: fractal"},
        {"", "avoid: true", "growth: breakdown"},
        {"", "seek: 1, holdouts: [roof]", "unknown holdout"},
        {"", "end: 3", "`rate`"},
        {"", "rate: 1, start: 4, end: 3", "must come after"},
        {"", "leader: 0.3", "half of 'duration'"},
        {"", ARC ", hop: 1", "`through`"},
        {"", ARC ", through: [[0, 0, 0]], hop: 1, duration: 1", "last link"},
        {"", RIBBON ", morph: {end: 0}", "comes before"},
        {"", "growth: breakdown, segments: 1000000", "'segments'"},
        {"", "rate: 1000, duration: 100", "at once"},
        {"", ARC ", strands: 256, branches: 200, branch_length: 1", "at once"},
        {"", ARC ", strands: 30, growth: breakdown, segments: 30000", "to grow"},
        {"loop: true", "duration: 1000000", "at once"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Scene) scene = load_bolt(mistakes[i][0], mistakes[i][1], &error);
        if (scene || !g_str_has_prefix(error->message, "bolt.yaml:1:") ||
            !strstr(error->message, mistakes[i][2]))
            fail_msg("{%s} gave: %s", mistakes[i][1], scene ? "no error" : error->message);
    }
}

static void require_finite(const void *floats, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        assert_true(isfinite(((const float *)floats)[i]));
}

static void degenerate_bolts_stay_finite(G_GNUC_UNUSED void **state) {
    static const char *const types[] = {STRIKE, RIBBON, GROWN ", obstacles: {a: {size: 1}}",
                                        ARC ", spread: 90, bow: [1, 0, 0]"};
    static const char *const oddities[] = {
        "from: [1, 1, 1], to: [1, 1, 1]",
        "from: [0, 0, 0], to: [1e-30, 0, 0]",
        "from: [0, 0, 0], to: {keys: {0: [0, 0, 0], 0.1: [0, 5, 0]}}",
        "from: [0, 0, 0], to: [0, 0, 20]",
        "from: [-1e9, 1e9, 0], to: [1e9, -1e9, 0], width: 1e-9",
        "width: 0",
        "width: 1e9, intensity: 1e30, color: [1e9, 1e9, 1e9], flash: 1000",
        "duration: 0",
        "rate: 1e-300",
        "start: -1e7, rate: 30"};
    for (size_t i = 0; i < G_N_ELEMENTS(types) * G_N_ELEMENTS(oddities); i++) {
        g_autofree char *fields = g_strconcat(types[i % 4], ", ", oddities[i / 4], NULL);
        g_auto(BoltRig) rig = rig_of("", fields);
        for (int frame = 0; frame < 3; frame++) {
            for (int s = draw_at(&rig, frame / 24.0) - 1; s >= 0; s--)
                require_finite(segment_at(&rig, s), offsetof(BoltSegment, flat));
            require_finite(rig.lights->data, rig.lights->len * sizeof(FlashLight));
        }
        for (int s = find_strokes(&rig, 0, 0.1) - 1; s >= 0; s--) {
            vec3s point =
                lightning_channel_point(rig.lightning, rig.bolt, stroke_at(&rig, s), 0.5F);
            require_finite(&point, sizeof point);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_changes_the_result),
        cmocka_unit_test(no_field_is_left_out_above),
        cmocka_unit_test(mistakes_are_located_and_named),
        cmocka_unit_test(degenerate_bolts_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
