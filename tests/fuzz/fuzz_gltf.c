#include "load/assets/camera_gltf.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    AssetFile file = {.path = "build/fuzz/camera.gltf", .content = text->str, .size = size};
    g_autoptr(GPtrArray) arena = arena_new();
    g_auto(Loader) loader;
    loader_init(&loader, arena);
    loader.as_declared.fps = (FrameRate){24000, 1001};
    g_autoptr(GError) error = NULL;
    g_auto(Gltf) gltf;
    if (!gltf_open(&gltf, &loader, &file, &error)) {
        g_assert_nonnull(error);
        return 0;
    }
    g_autoptr(GBytes) packed = gltf_pack(&gltf);
    g_assert_cmpuint(g_bytes_get_size(packed), >, 0);
    GltfClock clock = {.offset = 0.5, .rounded_fps = 24};
    ImportedCamera camera = {0};
    bool valid = gltf_read_camera(&gltf, &clock, NULL, &camera, &error);
    g_assert_true(valid ? camera.joint_count > 0 : error != NULL);
    return 0;
}
