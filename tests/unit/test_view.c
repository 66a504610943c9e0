#include "effect/camera/view.h"
#include "tests/unit/scene_text.h"

static vec3s seen(const Scene *scene, double time, float x, float y, float z) {
    return glms_mat4_mulv3(view_at(scene, time).world_to_eye, (vec3s){{x, y, z}}, 1);
}

static void a_keyed_camera_follows_its_point(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("{loop: true, points: {ball: {keys: {0: [0, 0], 2: [8, 0]}}},"
                                  " camera: {position: [0, 0, 3], look_at: ball}}");
    assert_true(view_is_animated(scene));
    assert_vector(seen(scene, 1, 4, 0, 0), 0, 0, -5);
    assert_vector(seen(scene, -1, 4, 1, 0), 0, 1, -5);
    assert_float_equal(view_at(scene, 1).focus_distance, 5, 1e-5);
}

static void roll_turns_the_camera_counter_clockwise(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("camera: {roll: 90}");
    assert_false(view_is_animated(scene));
    assert_vector(seen(scene, 0, 0, 1, 0), 1, 0, -10);
}

static void a_lens_fits_the_sensor_to_the_picture(void **state) {
    (void)state;
    g_autoptr(Scene) wide = LOAD("{size: [200, 100], camera: {focal_length: 50}}");
    assert_float_equal(view_at(wide, 0).half_height, 9.0 / 50, 1e-6);
    g_autoptr(Scene) tall = LOAD("camera: {focal_length: 50, sensor_height: 24}");
    assert_float_equal(view_at(tall, 0).half_height, 12.0 / 50, 1e-6);
}

static void pixel_units_ignore_an_overridden_size(void **state) {
    (void)state;
    g_autoptr(Scene) scene =
        LOAD("{size: [640, 360], camera: {projection: orthographic}}", "size=[64, 36]");
    View view = view_at(scene, 0);
    assert_true(view.orthographic && view.near < -360);
    assert_float_equal(view.half_height, 180, 0);
}

static void degenerate_aims_still_give_a_rotation(void **state) {
    (void)state;
    const char *const cameras[] = {
        "camera: {position: [0, 0, 0], look_at: [0, 5, 0]}",
        "camera: {position: [0, 5, 0]}",
        "camera: {position: [0, 0, 0]}",
        "camera: {position: [5, 0, 0], up: [1, 0, 0]}",
        "camera: {up: {keys: {-1: [0, 1, 0], 1: [0, -1, 0]}}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++) {
        g_autoptr(Scene) scene = LOAD(cameras[i]);
        assert_true(fabsf(glms_mat4_det(view_at(scene, 0).world_to_eye) - 1) < 1e-5F);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_keyed_camera_follows_its_point),
        cmocka_unit_test(roll_turns_the_camera_counter_clockwise),
        cmocka_unit_test(a_lens_fits_the_sensor_to_the_picture),
        cmocka_unit_test(pixel_units_ignore_an_overridden_size),
        cmocka_unit_test(degenerate_aims_still_give_a_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
