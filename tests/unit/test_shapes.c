// Points in each shape have the moments that an even spread has.
#include "effect/shapes.h"
#include "tests/unit/scene_text.h"

enum { POINTS = 40000 };

typedef struct {
    vec3s mean, square, least, most; // of each coordinate
} Moments;

static Moments moments_of(const Shape *shape) {
    g_autoptr(ShapeSampler) sampler = shape_sampler_new(shape);
    Moments moments = {.least = glms_vec3_broadcast(1e9F), .most = glms_vec3_broadcast(-1e9F)};
    for (uint32_t key = 0; key < POINTS; key++) {
        vec3s point = shape_point(sampler, key, 0);
        moments.mean = glms_vec3_muladds(point, 1.0F / POINTS, moments.mean);
        moments.square =
            glms_vec3_muladds(glms_vec3_mul(point, point), 1.0F / POINTS, moments.square);
        moments.least = glms_vec3_minv(moments.least, point);
        moments.most = glms_vec3_maxv(moments.most, point);
    }
    return moments;
}

static void shapes_are_filled_evenly(void **state) {
    (void)state;
    static const struct {
        const char *shape;
        float mean_y, square[3];
    } cases[] = {
        {"point", 0, {0, 0, 0}},
        {"{type: line, size: [6, 0, 3]}", 0, {3, 0, 0.75F}},
        {"{type: box, size: [6, 3, 12]}", 0, {3, 0.75F, 12}},
        // The faces across X hold a fifth of the area, and the others two fifths each.
        {"{type: box, size: [4, 2, 2], surface: true}", 0, {28.0F / 15, 0.6F, 0.6F}},
        {"{type: mesh, file: cube, size: [4, 2, 2]}", 0, {28.0F / 15, 0.6F, 0.6F}},
        {"{type: sphere, radius: 5}", 0, {5, 5, 5}},
        {"{type: sphere, radius: 3, surface: true}", 0, {3, 3, 3}},
        {"{type: disc, radius: 2}", 0, {1, 0, 1}},
        {"{type: disc, radius: 2, surface: true}", 0, {2, 0, 2}},
        {"{type: ring, radius: 2, thickness: 2}", 0, {2.375F, 0.25F, 2.375F}},
        {"{type: ring, radius: 2, thickness: 2, surface: true}", 0, {2.75F, 0.5F, 2.75F}},
        {"{type: cone, radius: 2, height: 4}", 3, {0.6F, 9.6F, 0.6F}},
        {"{type: cone, radius: 2, height: 3, surface: true}", 2, {1, 4.5F, 1}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *shape = g_strconcat("emitters.a.shape=", cases[i].shape, NULL);
        g_autoptr(Scene) scene = LOAD("emitters: {a: {burst: 1}}", shape);
        Moments got = moments_of(&scene->emitters->shape);
        vec3s mean = {{0, cases[i].mean_y, 0}};
        for (int axis = 0; axis < 3; axis++) {
            float square = cases[i].square[axis];
            if (fabsf(got.mean.raw[axis] - mean.raw[axis]) > 0.02F * sqrtf(square) ||
                fabsf(got.square.raw[axis] - square) > 0.025F * square)
                fail_msg("%s, axis %d: mean %g, mean square %g", cases[i].shape, axis,
                         got.mean.raw[axis], got.square.raw[axis]);
        }
    }
}

static void an_image_is_filled_by_its_alpha(void **state) {
    (void)state;
    float pixels[3][4][4] = {[0][3][3] = 0.75F, [2][1][3] = 0.25F};
    Image image = {4, 3, SAMPLE_F32, ENCODING_SCENE_LINEAR, pixels};
    Key width = {.value = {{8, 8, 8}}};
    Shape shape = {SHAPE_IMAGE, {VALUE_CONSTANT, 1, .keys = &width}, .image = &image};
    Moments got = moments_of(&shape);
    assert_true(glms_vec3_distance(got.mean, (vec3s){{2, 1, 0}}) < 0.04F);
    assert_true(glms_vec3_distance(got.least, (vec3s){{-2, -3, 0}}) < 0.01F);
    assert_true(glms_vec3_distance(got.most, (vec3s){{4, 3, 0}}) < 0.01F);

    pixels[0][3][3] = pixels[2][1][3] = 0;
    assert_vector(moments_of(&shape).square, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_filled_evenly),
        cmocka_unit_test(an_image_is_filled_by_its_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
