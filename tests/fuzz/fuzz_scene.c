// An input is a scene, and then an override after each form feed.
#include <string.h>

#include "effect/camera/view.h"
#include "load/scene_file.h"
#include "tests/fuzz/fuzz.h"

static void check_camera(const Scene *scene) {
    View view = view_at(scene, scene_frame_time(scene, scene->first_frame + 1));
    for (int i = 0; i < 16; i++)
        g_assert_true(isfinite(view.world_to_eye.raw[i / 4][i % 4]));
    g_assert_true(isfinite(view.half_height) && view.half_height > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = memchr(data, '\f', size);
    size_t length = feed ? (size_t)(feed - data) : size;
    g_autoptr(GBytes) text = g_bytes_new(data, length);
    g_autofree char *rest = feed ? g_strndup((const char *)feed + 1, size - length - 1) : NULL;
    g_auto(GStrv) overrides = rest ? g_strsplit(rest, "\f", -1) : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) scene = scene_load(
        &(SceneSource){"scene.yaml", text, .overrides = (const char *const *)overrides}, &error);
    if (scene) {
        g_assert_cmpint(scene_frame_count(scene), >, 0);
        check_camera(scene);
    } else {
        // The mistake may be in a preset or a file that the scene places.
        g_assert_true(g_str_has_prefix(error->message, "scene.yaml:") ||
                      g_str_has_prefix(error->message, "--set ") ||
                      strstr(error->message, ": note: "));
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    }
    return 0;
}
