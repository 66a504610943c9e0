// Runs a group of cmocka tests in a new folder that holds some files.
#pragma once

#include <glib/gstdio.h>
#include <stdbool.h>

// Each file is a name and a text, in which ' stands for ". Returns 0 if all were written.
static inline int samples_write(void **folder, const char *const (*files)[2], size_t count) {
    *folder = g_dir_make_tmp(NULL, NULL);
    bool written = *folder && g_chdir(*folder) == 0;
    for (size_t i = 0; written && i < count; i++) {
        g_autofree char *content = g_strdelimit(g_strdup(files[i][1]), "'", '"');
        written = g_file_set_contents(files[i][0], content, -1, NULL);
    }
    return !written;
}

static inline int samples_remove(void **folder) {
    g_autofree char *path = *folder;
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_remove(file);
    }
    return g_rmdir(path);
}
