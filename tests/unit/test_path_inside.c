// A path's triangles cover what is filled, once.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "load/paths/path_shape.h"
#include "load/paths/svg.h"

static float area_of(const Path *path) {
    float area = 0;
    for (int i = 0; path->inside && i < path->inside->triangle_count; i++) {
        vec3s corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = path->inside->vertices[path->inside->triangles[i][k]].position;
        float twice = glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                    glms_vec3_sub(corners[2], corners[0])),
                                    path->normal);
        assert_true(twice > -1e-5F);
        area += twice / 2;
    }
    return area;
}

static void drawings_are_filled_by_their_rules(void **state) {
    (void)state;
    // Each is 10 high.
    static const struct {
        const char *body;
        float area;
    } cases[] = {
        {"<circle r='5'/>", 25 * GLM_PIf},
        {"<path d='M0 0h10v10H0z M2 2v5h5V2z'/>", 75},
        {"<path d='M0 0h10v10H0z M2 2h5v5H2z'/>", 100},
        {"<path d='M0 0h10v10H0z M2 2h5v5H2z' fill-rule='evenodd'/>", 75},
        {"<path d='M0 0L10 10V0L0 10z'/>", 50},
        {"<path d='M0 0h10v10H0z'/><path d='M5 0v10h10V0z' fill='red' stroke='blue'/>", 166},
        {"<path d='M0 0h10v10H0z'/><path d='M2 2h5v5H2z' fill='white'/><path d='M3 3h2v2H3z'/>",
         79},
        {"<path d='M0 0h10v10H0z' fill='white'/>", 100},
        {"<circle r='5' fill='none' stroke='red'/>", 10 * GLM_PIf},
        {"<path d='M0 0v10' stroke='red' stroke-width='2'/>", 20},
        {"<path d='M0 0v10' stroke='red' stroke-width='2' stroke-linecap='square'/>", 24},
        {"<path d='M0 0v10' stroke='red' stroke-width='2' stroke-linecap='round'/>", 20 + GLM_PIf},
        {"<path d='M0 0v10' stroke='red' transform='scale(-3 1)'/>", 30},
        {"<path d='M0 0v10h10' fill='none' stroke='red' stroke-width='4'/>", 80},
        {"<path d='M0 0v10h10' fill='none' stroke='red' stroke-width='4' stroke-linejoin='round'/>",
         76 + GLM_PIf},
        {"<path d='M0 0h10v10H0z'/><path d='M5 0v10' stroke='#fff'/>", 90},
        {"<g stroke='white'><path d='M5 0v10'/><path d='M0 5h10'/></g>", 19},
        {"<path d='M0 0h10v10H0z' stroke='white'/>", 121},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) arena = arena_new();
        g_autofree char *text = g_strconcat("<svg>", cases[i].body, "</svg>", NULL);
        g_autofree char *warning = NULL;
        g_auto(Figure) figure = {0};
        Path path = {.source = {.height = 10, .rotation = {{20, 50, 0}}}};
        assert_true(svg_figure(text, strlen(text), NULL, &figure, &warning, NULL));
        assert_true(path_from_figure(arena, &path, &figure, NULL));
        assert_float_equal(area_of(&path), cases[i].area, 0.1);
        assert_int_equal(path.inside != NULL, cases[i].area > 0);
    }
}

static void only_closed_points_have_an_inside(void **state) {
    (void)state;
    static const vec3s dart[] = {{{0, 1, 0}}, {{4, 1, 2}}, {{0, 1, 4}}, {{1, 1, 2}}};
    for (int closed = 0; closed < 2; closed++) {
        g_autoptr(GPtrArray) arena = arena_new();
        Path path = {.source = {.points = dart, .point_count = 4, .closed = closed}};
        assert_true(path_from_points(arena, &path, NULL));
        assert_float_equal(area_of(&path), 6 * closed, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawings_are_filled_by_their_rules),
        cmocka_unit_test(only_closed_points_have_an_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
