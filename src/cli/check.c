#include <stdio.h>

#include "cli/arguments.h"
#include "cli/print.h"
#include "load/scene_file.h"

static const Option check_options[] = {
    {"set", "PATH=VALUE", .help = "override a field, as render would"},
    {"quiet", .help = "print only mistakes", 'q'},
    {0},
};

static bool check_scene(const Arguments *arguments, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = scene_read(path, &error);
    SceneSource source = {path, text, .overrides = arguments_all(arguments, "set")};
    g_autoptr(Scene) scene = text ? scene_load(&source, &error) : NULL;
    if (!scene)
        print_error(error);
    else if (!arguments_has(arguments, "quiet"))
        printf("%s: ok (size %dx%d, frames %d-%d, emitters %d, bolts %d)\n", source.path,
               scene->size[0], scene->size[1], scene->first_frame,
               scene->first_frame + scene_frame_count(scene) - 1, scene->emitter_count,
               scene->bolt_count);
    return scene;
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
                   "column. SCENE may be - for standard input. Needs no OpenGL.",
    .options = {check_options},
    .run = run_check,
};
