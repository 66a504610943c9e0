// Which files a scene depends on.
#include "tests/unit/sample_files.h"
#include "tests/unit/scene_text.h"

static const char *const files[][2] = {
    {"mesh.obj", "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
    {"paint.mtl", "newmtl red\n"},
    {"bare.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
    {"mesh.gltf",
     "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
     "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
     "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
     "'bufferViews':[{'buffer':0,'byteLength':36}],"
     "'buffers':[{'uri':'mesh.bin','byteLength':36}]}"},
    {"mesh.bin", "AAAABBBBAAAABBBBAAAAAAAAAAAAAAAAAAAA"}, // nine floats
};

static int write_files(void **folder) {
    return samples_write(folder, files, G_N_ELEMENTS(files));
}

static void side_files_are_assets_and_missing_ones_are_not(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD("holdouts: {a: mesh.obj, b: mesh.gltf, c: bare.obj}");
    const char *const *paths = scene_asset_paths(scene);
    assert_int_equal(g_strv_length((char **)paths), G_N_ELEMENTS(files));
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_true(g_strv_contains(paths, files[i][0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(side_files_are_assets_and_missing_ones_are_not),
    };
    return cmocka_run_group_tests(tests, write_files, samples_remove);
}
