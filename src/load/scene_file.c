#include "load/scene_file.h"

#include <errno.h>
#include <stdio.h>

#include "load/assets/asset_files.h"
#include "load/binding/override.h"
#include "load/checks/budgets.h"
#include "load/fields/scene_fields.h"
#include "load/fingerprint.h"
#include "load/scene_document.h"
#include "scene/limits.h"

typedef struct {
    Scene scene;
    Arena *arena;
    const char *fingerprint;
    const char *const *asset_paths;
    FrameRate declared_fps;
    GStrv warnings;
} LoadedScene;

GBytes *scene_read(const char *path, GError **error) {
    bool is_standard_input = g_str_equal(path, "-");
    FILE *file = is_standard_input ? stdin : fopen(path, "rbe");
    // One byte past the limit is enough for scene_load to refuse it. Untouched pages cost nothing.
    g_autofree char *text = g_malloc(MOST_SCENE_BYTES + 1);
    size_t length = file ? fread(text, 1, MOST_SCENE_BYTES + 1, file) : 0;
    bool failed = !file || ferror(file);
    if (failed)
        error_set(error, STATUS_BAD_INPUT, "%s: error: cannot read the scene: %s", path,
                  g_strerror(errno));
    if (file && !is_standard_input)
        (void)fclose(file);
    return failed ? NULL : g_bytes_new(text, length);
}

static void bind_scene(Loader *loader, const Node *root, const SceneSource *source, Scene *scene) {
    // Pixel units keep their meaning under --size, and the frame numbers of files under --fps.
    scene_document_peek(root, "size", &loader->as_saved);
    scene_document_peek(root, "fps", &loader->as_saved);
    scene_document_peek(root, "seed", &loader->as_saved);
    int rank = 1;
    for (const char *const *text = source->overrides; text && *text; text++)
        root = apply_override(loader, &scene_table, root, *text, rank++);
    scene_document_peek(root, "fps", &loader->as_declared);
    if (source->fps) {
        g_autofree char *assignment = g_strconcat("fps=", source->fps, NULL);
        root = apply_override(loader, &scene_table, root, assignment, rank);
    }
    if (scene_document_bind(loader, root, scene) && problems_are_none(loader->problems))
        check_budgets(loader, scene);
}

Scene *scene_load(const SceneSource *source, GError **error) {
    g_autoptr(GBytes) text =
        source->text ? g_bytes_ref(source->text) : scene_read(source->path, error);
    if (!text)
        return NULL;
    LoadedScene *loaded = g_new0(LoadedScene, 1);
    loaded->arena = arena_new();
    g_autoptr(Scene) scene = &loaded->scene;
    g_autofree char *folder = g_path_get_dirname(source->path);
    g_autofree char *identity = asset_identity(source->path);
    Origin origin = {.name = source->path, .folder = folder};
    g_auto(Loader) loader;
    loader_init(&loader, loaded->arena);
    loader.origin = &origin;
    loader.identity = identity;
    loader.paths_tried = source->paths_tried;

    gsize length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    const Node *root = scene_document_parse(&loader, &origin, bytes, length);
    if (root)
        bind_scene(&loader, root, source, scene);
    if (!problems_check(loader.problems, error))
        return NULL;
    loaded->fingerprint = arena_adopt(loaded->arena, compute_fingerprint(&loader, scene));
    loaded->declared_fps = loader.as_declared.fps;
    loaded->warnings = problems_take_warnings(loader.problems);
    g_ptr_array_add(loader.asset_paths, NULL);
    loaded->asset_paths = arena_adopt(loaded->arena, g_ptr_array_steal(loader.asset_paths, NULL));
    return g_steal_pointer(&scene);
}

void scene_free(Scene *scene) {
    if (!scene)
        return;
    g_ptr_array_unref(((LoadedScene *)scene)->arena);
    g_strfreev(((LoadedScene *)scene)->warnings);
    g_free(scene);
}

const char *scene_fingerprint(const Scene *scene) {
    return ((const LoadedScene *)scene)->fingerprint;
}

const char *const *scene_asset_paths(const Scene *scene) {
    return ((const LoadedScene *)scene)->asset_paths;
}

FrameRate scene_declared_fps(const Scene *scene) {
    return ((const LoadedScene *)scene)->declared_fps;
}

const char *const *scene_warnings(const Scene *scene) {
    return (const char *const *)((const LoadedScene *)scene)->warnings;
}
