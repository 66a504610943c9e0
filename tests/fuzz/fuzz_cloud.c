#include "load/data/cloud_file.h"
#include "tests/fuzz/fuzz.h"

static void read_as(const char *path, const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) arena = arena_new();
    AssetFile file = {.path = path, .content = (const char *)data, .size = size};
    g_autoptr(GError) error = NULL;
    const PointCloud *cloud = cloud_file_read(arena, &file, &error);
    g_assert_true(cloud ? cloud->count > 0 : g_str_has_prefix(error->message, path));
    for (int i = 0; cloud && i < cloud->count; i++) {
        g_assert_true(glms_vec3_isvalid(cloud->positions[i]));
        g_assert_true(!cloud->colors || glms_vec3_isvalid(cloud->colors[i]));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && *data == 'p')
        read_as("scan.ply", data, size);
    else
        read_as(size > 0 && *data == 'v' ? "scan.obj" : "scan.csv", data, size);
    return 0;
}
