#include "effect/camera/view.h"
#include "load/assets/camera_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) arena = arena_new();
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    ChanSettings settings = {1.0 / 24, 1, size % 7 < 6, (RotationOrder)(size % 7 % 6)};
    ImportedCamera camera = {0};
    if (!chan_parse(arena, "camera.chan", bytes, &settings, &camera, &error)) {
        g_assert_true(g_str_has_prefix(error->message, "camera.chan:"));
        return 0;
    }
    Scene scene = {.camera = {.joints = camera.joints, .joint_count = 1, .fov = camera.fov}};
    View view = view_at(&scene, 0.06);
    for (int i = 0; i < 16; i++)
        g_assert_true(isfinite(view.world_to_eye.raw[i / 4][i % 4]));
    return 0;
}
