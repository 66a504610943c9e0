#include "load/assets/asset_files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "scene/limits.h"

const char *asset_path(Loader *loader, const char *written) {
    bool as_it_is = g_path_is_absolute(written) || g_str_equal(loader->folder, ".");
    return arena_adopt(loader->kept, as_it_is ? g_strdup(written)
                                              : g_build_filename(loader->folder, written, NULL));
}

void asset_note_tried(Loader *loader, const char *path) {
    if (loader->paths_tried.notice)
        loader->paths_tried.notice(path, loader->paths_tried.context);
}

static bool check_file(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, STATUS_BAD_INPUT, "cannot open '%s': %s%s", path, g_strerror(errno),
                         strchr(path, '\\') ? "; separate folders with /" : "");
    if (!S_ISREG(status.st_mode))
        return error_set(error, STATUS_BAD_INPUT, "'%s' is not a file", path);
    return status.st_size <= MOST_ASSET_BYTES ||
           error_set(error, STATUS_BAD_INPUT, "'%s' passes the limit of %d MB for an asset", path,
                     MOST_ASSET_BYTES >> 20);
}

const AssetFile *asset_read(Loader *loader, const char *path, GError **error) {
    AssetFile *file = g_hash_table_lookup(loader->files, path);
    if (file)
        return file;
    asset_note_tried(loader, path);
    char *content = NULL;
    gsize size = 0;
    if (!check_file(path, error) || !g_file_get_contents(path, &content, &size, error))
        return NULL;
    file = arena_allocate(loader->scratch, 1, sizeof *file);
    file->path = arena_adopt(loader->kept, g_strdup(path));
    file->content = arena_adopt(loader->scratch, content);
    file->size = size;
    file->digest = arena_adopt(
        loader->scratch, g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)content, size));
    g_hash_table_insert(loader->files, (char *)file->path, file);
    g_ptr_array_add(loader->asset_paths, (char *)file->path);
    return file;
}
