#include "base/embedded.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

const char *embedded_text(const char *path) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file->text;
    return NULL;
}

const char *embedded_preset(const char *name) {
    g_autofree char *path = g_strconcat("scenes/", name, ".yaml", NULL);
    return embedded_text(path);
}

char **embedded_preset_names(void) {
    GPtrArray *names = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *name = strrchr(file->path, '/') + 1;
        if (g_str_has_prefix(file->path, "scenes/") && g_str_has_suffix(name, ".yaml"))
            g_ptr_array_add(names, g_strndup(name, strcspn(name, ".")));
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}
