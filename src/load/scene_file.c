#include "load/scene_file.h"

#include <errno.h>
#include <stdio.h>

#include "load/binding/bind.h"
#include "load/binding/override.h"
#include "load/binding/relevance.h"
#include "load/checks/bolt_budget.h"
#include "load/checks/parents.h"
#include "load/checks/particle_budget.h"
#include "load/fields/scene_fields.h"
#include "load/fingerprint.h"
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

static const Node *parse_scene(Loader *loader, const Origin *origin, GBytes *bytes) {
    gsize length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    Place top = {origin, 1, 1};
    if (length > MOST_SCENE_BYTES) {
        problems_add(loader->problems, top, "the scene passes the limit of %d MB",
                     MOST_SCENE_BYTES >> 20);
        return NULL;
    }
    const Node *root =
        document_parse(loader->scratch, loader->problems, origin, text ? text : "", length);
    if (!root || root->type == NODE_MAP)
        return root;
    problems_add(loader->problems, root->place, "%s",
                 root->type == NODE_BLANK
                     ? "the scene is empty; `fulmen new` lists scenes to start from"
                     : "a scene must be a map of fields, such as 'duration: 2'");
    return NULL;
}

// Pixel units keep their meaning under --size, and the frame numbers of files under --fps.
static void bind_early(const Node *root, const char *name, Scene *scene) {
    g_autoptr(GPtrArray) arena = arena_new();
    g_auto(Loader) quiet;
    loader_init(&quiet, arena, ".");
    const Entry *entry = node_find(root, name);
    bind_field(&quiet, table_find(&scene_table, name), entry ? entry->value : NULL, scene);
}

static void bind_scene(Loader *loader, const Node *root, const SceneSource *source, Scene *scene) {
    loader->scene = scene;
    bind_early(root, "size", &loader->as_saved);
    bind_early(root, "fps", &loader->as_saved);
    int rank = 1;
    for (const char *const *text = source->overrides; text && *text; text++)
        root = apply_override(loader, &scene_table, root, *text, rank++);
    bind_early(root, "fps", &loader->as_declared);
    if (source->fps) {
        g_autofree char *assignment = g_strconcat("fps=", source->fps, NULL);
        root = apply_override(loader, &scene_table, root, assignment, rank);
    }
    loader->root = root;
    Block block = bind_block(loader, &scene_table, root, root->place, scene);
    link_emitters(loader, scene);
    if (block.valid && problems_check(loader->problems, NULL)) {
        check_bolt_budget(loader, scene);
        check_particle_budget(loader, scene);
    }
    report_irrelevant_fields(loader);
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
    g_auto(Loader) loader;
    loader_init(&loader, loaded->arena, folder);
    loader.paths_tried = source->paths_tried;

    Origin origin = {.name = source->path};
    const Node *root = parse_scene(&loader, &origin, text);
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
