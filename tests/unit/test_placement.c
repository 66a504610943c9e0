// An element with its own space and clock looks as one whose fields say the same.
#include "base/rotation.h"
#include "render/renderer.h"
#include "tests/unit/scene_text.h"

enum { SIDE = 96 };

static const char SHOT[] =
    "{size: [96, 96], bloom: 0, light: {direction: [1, 2, 3]},"
    " camera: {position: {keys: {0: [0, 2, 10], 2: [4, 2, 9]}}},"
    " holdouts: {post: {shape: cube, position: [1, 0, 3]}},"
    " lightning: {bolt: {type: arc, from: [-2, 2, 0], to: [2, 2, 0], width: 0.1, flicker: 0}},"
    " emitters: {"
    "  sparks: {rate: 90, speed: 4, size: 0.2, trail: 0.2, facing: velocity, lit: true},"
    "  cubes: {rate: 9, speed: 3, mesh: cube, blend: opaque, size: 0.6, spin: 200, lit: true},"
    "  cards: {rate: 9, speed: 3, mesh: plane, blend: over, size: 0.9, spin: 400, lit: true}}}";

static Image draw(Renderer *renderer, const Scene *scene, int number) {
    Picture picture = {.image = {.width = SIDE,
                                 .height = SIDE,
                                 .type = SAMPLE_F32,
                                 .encoding = ENCODING_SCENE_LINEAR,
                                 .pixels = g_new(vec4s, SIDE * SIDE)}};
    assert_true(renderer_set_scene(renderer, scene, NULL));
    assert_true(
        renderer_draw(renderer, &(Frame){number, .pictures = &picture, .picture_count = 1}, NULL));
    return picture.image;
}

static void placing_the_elements_is_like_moving_all_else_the_other_way(void **state) {
    (void)state;
    Device *device = device_open("auto", 1, NULL);
    assert_non_null(device);
    Renderer *renderer = renderer_new(device, RASTERISER_AUTO, NULL);
    g_autoptr(Scene) plain = LOAD(SHOT);
    // Twice as large, turned a quarter about Y, 5 higher, a second later and at half the speed.
    const Placement placement = {
        {{0, 5, 0}}, turn_from_degrees((vec3s){{0, 90, 0}}, "xyz"), 2, 1, 0.5};
    g_autoptr(Scene) placed =
        LOAD(SHOT, "camera={position: {keys: {1: [20, 9, 0], 5: [18, 9, -8]}}, look_at: [0, 5, 0]}",
             "holdouts.post={shape: cube, position: [6, 5, -2], size: 2}",
             "light.direction=[3, 2, -1]", "shutter=1");
    for (int i = 0; i < placed->emitter_count; i++)
        ((Emitter *)placed->emitters)[i].placement = &placement;
    ((Bolt *)placed->bolts)->placement = &placement;

    Image wanted = draw(renderer, plain, 1 + 18);
    Image got = draw(renderer, placed, 1 + 24 + 36);
    double light = 0;
    double difference = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        light += ((float *)wanted.pixels)[i];
        difference += fabsf(((float *)wanted.pixels)[i] - ((float *)got.pixels)[i]);
    }
    assert_true(light > 1000);
    assert_float_equal(difference / light, 0, 0.005);
    g_free(wanted.pixels);
    g_free(got.pixels);
    renderer_free(renderer);
    device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placing_the_elements_is_like_moving_all_else_the_other_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
