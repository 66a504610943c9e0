#include "effect/camera/view.h"
#include "load/assets/camera_chan.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) arena = arena_new();
    AssetFile file = {.path = "camera.chan", .content = (const char *)data, .size = size};
    g_autoptr(GError) error = NULL;
    ChanSettings settings = {1.0 / 24, 1, (RotationOrder)(size % 6)};
    Chan chan = {0};
    if (!chan_parse(arena, &file, &settings, &chan, &error)) {
        g_assert_true(g_str_has_prefix(error->message, "camera.chan:"));
        return 0;
    }
    Scene scene = {
        .camera = {.joints = chan.camera.joints, .joint_count = 1, .fov = chan.camera.fov}};
    View view = view_at(&scene, 0.06);
    for (int i = 0; i < 16; i++)
        g_assert_true(isfinite(view.world_to_eye.raw[i / 4][i % 4]));
    return 0;
}
