// Lists the presets, or writes one out with its assets.
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/suggest.h"
#include "cli/arguments.h"
#include "cli/print.h"
#include "image/whole_file.h"

enum { SUMMARY_COLUMN = 16 };

static const char PRESET_FOLDER[] = "scenes/";

static const char *file_name(const EmbeddedFile *file) {
    return file->path + strlen(PRESET_FOLDER);
}

static void list_presets(void) {
    g_auto(GStrv) names = embedded_preset_names();
    for (char **name = names; *name; name++) {
        const char *text = embedded_preset(*name);
        text += strspn(text, "# ");
        g_autofree char *summary = g_strndup(text, strcspn(text, "\n"));
        printf("%-*s", SUMMARY_COLUMN, *name);
        print_wrapped(summary, SUMMARY_COLUMN);
    }
}

// Nothing is written unless all of the preset's names are free.
static bool write_preset(const char *name, GError **error) {
    g_autofree char *prefix = g_strconcat(PRESET_FOLDER, name, ".", NULL);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_has_prefix(file->path, prefix) &&
            g_file_test(file_name(file), G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return error_set(error, STATUS_BAD_INPUT,
                             "'%s' exists already; move it away to get a fresh one",
                             file_name(file));
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (!g_str_has_prefix(file->path, prefix))
            continue;
        if (!whole_file_write(file_name(file), file->text, file->size, error))
            return false;
        puts(file_name(file));
    }
    return true;
}

static bool run_new(const Arguments *arguments, GError **error) {
    const char *name = arguments_operands(arguments)[0];
    if (!name) {
        list_presets();
        return true;
    }
    g_auto(GStrv) names = embedded_preset_names();
    if (g_strv_contains((const char *const *)names, name))
        return write_preset(name, error);
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    const char *nearest = suggest_nearest(stem, (const char *const *)names);
    if (nearest)
        return error_set(error, STATUS_BAD_INPUT, "unknown preset '%s' (did you mean '%s'?)", name,
                         nearest);
    return error_set(error, STATUS_BAD_INPUT, "unknown preset '%s' ('fulmen new' lists them)",
                     name);
}

const Command new_command = {
    .name = "new",
    .operands = "[PRESET]",
    .most_operands = 1,
    .summary = "list the presets, or write one out to start from",
    .description =
        "With no PRESET, lists them. Otherwise writes PRESET.yaml, and any files that it "
        "needs, into the current folder. It never overwrites a file.",
    .run = run_new,
};
