#include "load/assets/asset_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "scene/limits.h"

const char PRESETS_OWN_FOLDER[] = "(presets)";

const char *asset_path(Loader *loader, const Node *written) {
    const char *folder = written->place.origin->folder;
    bool as_it_is = g_path_is_absolute(written->text) || !folder || g_str_equal(folder, ".");
    return arena_adopt(loader->kept, as_it_is ? g_strdup(written->text)
                                              : g_build_filename(folder, written->text, NULL));
}

char *asset_identity(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    return g_build_filename(real ? real : folder, name, NULL);
}

void asset_note_tried(Loader *loader, const char *path) {
    if (loader->paths_tried.notice)
        loader->paths_tried.notice(path, loader->paths_tried.context);
}

static bool check_file(const char *path, int64_t most, const char *noun, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, STATUS_BAD_INPUT, "cannot open '%s': %s%s", path, g_strerror(errno),
                         strchr(path, '\\') ? "; separate folders with /" : "");
    if (!S_ISREG(status.st_mode))
        return error_set(error, STATUS_BAD_INPUT, "'%s' is not a file", path);
    return status.st_size <= most ||
           error_set(error, STATUS_BAD_INPUT, "'%s' passes the limit of %d MB for %s", path,
                     (int)(most >> 20), noun);
}

static AssetFile *read_whole(Loader *loader, const char *path, int most, const char *noun,
                             GError **error) {
    asset_note_tried(loader, path);
    char *content = NULL;
    gsize size = 0;
    if (!check_file(path, most, noun, error) || !g_file_get_contents(path, &content, &size, error))
        return NULL;
    AssetFile *file = arena_allocate(loader->scratch, 1, sizeof *file);
    file->path = arena_adopt(loader->kept, g_strdup(path));
    file->content = arena_adopt(loader->scratch, content);
    file->size = size;
    g_ptr_array_add(loader->asset_paths, (char *)file->path);
    return file;
}

// NULL unless the path leads to a file that comes with a preset.
static AssetFile *find_embedded(Loader *loader, const char *path) {
    if (!g_str_has_prefix(path, PRESETS_OWN_FOLDER))
        return NULL;
    g_autofree char *name = g_strconcat("scenes", path + strlen(PRESETS_OWN_FOLDER), NULL);
    const char *text = embedded_text(name);
    if (!text)
        return NULL;
    AssetFile *file = arena_allocate(loader->scratch, 1, sizeof *file);
    *file = (AssetFile){arena_adopt(loader->kept, g_strdup(path)), text, .size = strlen(text)};
    return file;
}

const AssetFile *asset_read(Loader *loader, const char *path, GError **error) {
    AssetFile *file = g_hash_table_lookup(loader->files, path);
    if (file)
        return file;
    file = find_embedded(loader, path);
    if (!file)
        file = read_whole(loader, path, MOST_ASSET_BYTES, "an asset", error);
    if (!file)
        return NULL;
    file->digest = arena_adopt(
        loader->scratch,
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)file->content, file->size));
    g_hash_table_insert(loader->files, (char *)file->path, file);
    return file;
}

const AssetFile *asset_read_scene(Loader *loader, const char *path, GError **error) {
    return read_whole(loader, path, MOST_SCENE_BYTES, "a scene", error);
}

bool asset_note_used(Loader *loader, const char *path, GError **error) {
    asset_note_tried(loader, path);
    if (!g_ptr_array_find_with_equal_func(loader->asset_paths, path, g_str_equal, NULL))
        g_ptr_array_add(loader->asset_paths, arena_adopt(loader->kept, g_strdup(path)));
    return check_file(path, INT64_MAX, "a file", error);
}

typedef struct {
    const void *content;
    const char *complaint;
} Made;

const void *asset_make_once(Loader *loader, const char *path, const char *purpose, AssetMaker *make,
                            const void *settings, GError **error) {
    g_autofree char *canonical = asset_identity(path);
    g_autofree char *key = g_strconcat(purpose, " ", canonical, NULL);
    Made *made = g_hash_table_lookup(loader->assets, key);
    if (!made) {
        made = arena_allocate(loader->scratch, 1, sizeof *made);
        g_hash_table_insert(loader->assets, arena_adopt(loader->scratch, g_steal_pointer(&key)),
                            made);
        g_autoptr(GError) cause = NULL;
        made->content = make(loader, path, settings, &cause);
        if (cause)
            made->complaint = arena_adopt(loader->scratch, g_strdup(cause->message));
    }
    if (!made->content)
        error_set(error, STATUS_BAD_INPUT, "%s", made->complaint);
    return made->content;
}
