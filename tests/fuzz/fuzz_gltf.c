#include "load/assets/camera_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = "build/fuzz/camera.gltf";
    g_assert_true(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autoptr(GPtrArray) arena = arena_new();
    g_auto(Loader) loader;
    loader_init(&loader, arena, ".");
    g_autoptr(GError) error = NULL;
    ImportedCamera camera = {0};
    bool valid = gltf_read_camera(&loader, path, NULL, &camera, &error);
    g_assert_true(valid ? camera.joint_count > 0 : error != NULL);
    return 0;
}
