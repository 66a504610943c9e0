#include <stdio.h>

#include "cli/arguments.h"
#include "cli/print.h"
#include "job/footage.h"
#include "job/range.h"
#include "load/scene_file.h"

static const Option check_options[] = {
    {"set", "PATH=VALUE", .help = "override a field, as render would"},
    {"quiet", .help = "print only mistakes and warnings", 'q'},
    {0},
};

typedef struct {
    const char *path;
    int count;
} Warnings;

static void warn(const char *message, void *context) {
    Warnings *warnings = context;
    g_autofree char *line = g_strdup_printf("%s: warning: %s", warnings->path, message);
    print_warning(line);
    warnings->count++;
}

// These are only warnings, as scenes are often checked where their footage is not.
static void check_footage(const Scene *scene, FootageRole role, Warnings *warnings) {
    Footage footage = footage_new(role, scene, (FootageObserver){warn, warnings});
    if (!footage.name)
        return;
    g_autoptr(GArray) frames = range_new(scene->first_frame, scene_frame_count(scene));
    g_auto(Image) first = {0};
    g_autoptr(GError) error = NULL;
    if (!footage_check(&footage, frames, &error) ||
        !footage_read(&footage, scene->first_frame, &first, &error))
        warn(error->message, warnings);
    pattern_clear(&footage.pattern);
}

static bool check_scene(const Arguments *arguments, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = scene_read(path, &error);
    SceneSource source = {path, text, .overrides = arguments_all(arguments, "set")};
    g_autoptr(Scene) scene = text ? scene_load(&source, &error) : NULL;
    if (!scene) {
        print_error(error);
        return false;
    }
    Warnings warnings = {.path = path};
    for (; scene_warnings(scene)[warnings.count]; warnings.count++)
        print_warning(scene_warnings(scene)[warnings.count]);
    for (FootageRole role = 0; role < FOOTAGE_COUNT; role++)
        check_footage(scene, role, &warnings);
    if (!arguments_has(arguments, "quiet"))
        printf("%s: ok (size %dx%d, frames %d-%d, emitters %d, bolts %d)%s\n", source.path,
               scene->size[0], scene->size[1], scene->first_frame,
               scene->first_frame + scene_frame_count(scene) - 1, scene->emitter_count,
               scene->bolt_count, warnings.count ? ", but with warnings" : "");
    return true;
}

static bool run_check(const Arguments *arguments, GError **error) {
    bool all_sound = true;
    for (const char *const *path = arguments_operands(arguments); *path; path++)
        all_sound &= check_scene(arguments, *path);
    return all_sound || fail_silently(error, STATUS_BAD_INPUT);
}

const Command check_command = {
    .name = "check",
    .operands = "SCENE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "report every mistake in scenes",
    .description = "Reads each scene and its assets, and reports every mistake with its line and "
                   "column. A plate or a matte that could not be rendered gets a warning. SCENE "
                   "may be - for standard input. Needs no OpenGL.",
    .options = {check_options},
    .run = run_check,
};
