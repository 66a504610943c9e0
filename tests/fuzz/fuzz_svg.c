#include "load/paths/path_shape.h"
#include "load/paths/svg.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) arena = arena_new();
    g_auto(Figure) figure = {0};
    g_autofree char *warning = NULL;
    g_autoptr(GError) error = NULL;
    Path path = {.source.height = 2};
    if (!svg_figure((const char *)data, size, NULL, &figure, &warning, &error) ||
        !path_from_figure(arena, &path, &figure, &error)) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    g_assert_true(path.length > 0 && isfinite(path.length) && isfinite(path.length_in_sizes));
    g_assert_true(fabsf(path_point(&path, 0.3).y) <= 1.01F);
    return 0;
}
