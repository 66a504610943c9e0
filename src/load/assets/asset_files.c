#include "load/assets/asset_files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "scene/limits.h"

char *resolve_path(Loader *loader, const char *written) {
    bool as_it_is = g_path_is_absolute(written) || g_str_equal(loader->folder, ".");
    return arena_adopt(loader->kept, as_it_is ? g_strdup(written)
                                              : g_build_filename(loader->folder, written, NULL));
}

const char *locate_asset(Loader *loader, const char *written, GError **error) {
    char *path = resolve_path(loader, written);
    struct stat status;
    if (stat(path, &status) != 0)
        error_set(error, STATUS_BAD_INPUT, "cannot open '%s': %s%s", path, g_strerror(errno),
                  strchr(written, '\\') ? "; separate folders with /" : "");
    else if (!S_ISREG(status.st_mode))
        error_set(error, STATUS_BAD_INPUT, "'%s' is not a file", path);
    else if (status.st_size > MOST_ASSET_BYTES)
        error_set(error, STATUS_BAD_INPUT, "'%s' passes the limit of %d MB for an asset", path,
                  MOST_ASSET_BYTES >> 20);
    else {
        g_ptr_array_add(loader->asset_paths, path);
        return path;
    }
    return NULL;
}

GBytes *read_bytes(const char *path, GError **error) {
    char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

GBytes *read_asset(Loader *loader, const char *written, GError **error) {
    const char *path = locate_asset(loader, written, error);
    return path ? read_bytes(path, error) : NULL;
}
