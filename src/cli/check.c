#include <stdio.h>

#include "cli/arguments.h"
#include "cli/print.h"
#include "job/footage.h"
#include "job/range.h"
#include "job/shot.h"
#include "load/scene_file.h"
#include "scene/span.h"

static const Option check_options[] = {
    {"set", "PATH=VALUE", .help = "override a field, as render would"},
    {"vary", "PATH=A,B,C", .help = "check the scene once with each value of a field"},
    {"quiet", .help = "print only mistakes and warnings", 'q'},
    {"json", .help = "print a line of JSON for each scene, with the names of all that is in it"},
    {0},
};

typedef struct {
    const char *name; // of the scene, with that of its variation
    json_t *lines;
} Warnings;

static void add_warning(Warnings *warnings, const char *line) {
    print_warning(line);
    json_array_append_new(warnings->lines, json_of_bytes(line));
}

static void warn(const char *message, void *context) {
    Warnings *warnings = context;
    g_autofree char *line = g_strdup_printf("%s: warning: %s", warnings->name, message);
    add_warning(warnings, line);
}

// These are only warnings, as scenes are often checked where their footage is not.
static void check_footage(const Scene *scene, FootageRole role, Warnings *warnings) {
    g_auto(Footage) footage = footage_new(role, scene, (FootageObserver){warn, warnings});
    if (!footage.name)
        return;
    g_autoptr(GArray) frames = range_new(scene->first_frame, scene_frame_count(scene));
    g_auto(Playback) playback = {0};
    g_autoptr(GBytes) samples = NULL;
    g_auto(Image) first = {0};
    g_autoptr(GError) error = NULL;
    if (!footage_check(&footage, frames, &error) ||
        !footage_decode(&footage, scene->first_frame, &playback, &samples, &error) ||
        !footage_read(&footage, scene->first_frame, samples, &first, &error))
        warn(error->message, warnings);
}

static void add_name(const ScenePart *part, void *report) {
    const char *list = part->effect ? "effects"
                       : part->bolt ? "bolts"
                       : part->gas  ? "gas"
                                    : "emitters";
    json_array_append_new(json_object_get(report, list), json_of_bytes(part->name));
}

static size_t count_of(const json_t *report, const char *list) {
    return json_array_size(json_object_get(report, list));
}

static void print_report(const Arguments *arguments, const Shot *shot, json_t *report) {
    if (arguments_has(arguments, "vary"))
        json_object_set_new(report, "shot", json_of_bytes(shot->label));
    print_json_line(report);
}

static void report_sound_scene(const Arguments *arguments, const Shot *shot, const Scene *scene,
                               const Warnings *warnings) {
    int last_frame = scene->first_frame + scene_frame_count(scene) - 1;
    json_auto_t *report =
        json_pack("{s:o, s:b, s:[i,i], s:[i,i], s:[], s:[], s:[], s:[], s:O}", "scene",
                  json_of_bytes(shot->path), "ok", true, "size", scene->size[0], scene->size[1],
                  "frames", scene->first_frame, last_frame, "emitters", "bolts", "gas", "effects",
                  "warnings", warnings->lines);
    scene_visit(scene, add_name, report);
    if (arguments_has(arguments, "json")) {
        print_report(arguments, shot, json_incref(report));
    } else if (!arguments_has(arguments, "quiet")) {
        printf("%s: ok (size %dx%d, frames %d-%d, emitters %zu, bolts %zu", warnings->name,
               scene->size[0], scene->size[1], scene->first_frame, last_frame,
               count_of(report, "emitters"), count_of(report, "bolts"));
        if (count_of(report, "gas") > 0)
            printf(", gas %zu", count_of(report, "gas"));
        if (scene->effect_count > 0)
            printf(", effects %zu", count_of(report, "effects"));
        printf(")%s\n", count_of(report, "warnings") ? ", but with warnings" : "");
    }
}

static bool check_shot(const Arguments *arguments, const Shot *shot) {
    const char *path = shot->path;
    g_autoptr(GError) error = shot->text ? NULL : g_error_copy(shot->read_error);
    SceneSource source = {path, shot->text,
                          .overrides = (const char *const *)shot->overrides->pdata};
    g_autoptr(Scene) scene = shot->text ? scene_load(&source, &error) : NULL;
    if (!scene) {
        print_error(error);
        if (arguments_has(arguments, "json"))
            print_report(arguments, shot,
                         json_pack("{s:o, s:b, s:o}", "scene", json_of_bytes(path), "ok", false,
                                   "message", json_of_bytes(error->message)));
        return false;
    }
    json_auto_t *lines = json_array();
    g_autofree char *name = arguments_has(arguments, "vary")
                                ? g_strdup_printf("%s (%s)", path, shot->label)
                                : g_strdup(path);
    Warnings warnings = {name, lines};
    for (const char *const *line = scene_warnings(scene); *line; line++)
        add_warning(&warnings, *line);
    for (FootageRole role = 0; role < FOOTAGE_COUNT; role++)
        check_footage(scene, role, &warnings);
    report_sound_scene(arguments, shot, scene, &warnings);
    return true;
}

static bool run_check(const Arguments *arguments, GError **error) {
    g_autoptr(GPtrArray) overrides = g_ptr_array_new();
    for (const char *const *text = arguments_all(arguments, "set"); *text; text++)
        g_ptr_array_add(overrides, (char *)*text);
    Request request = {.scenes = arguments_operands(arguments),
                       .overrides = overrides,
                       .variations = arguments_all(arguments, "vary")};
    g_autoptr(GPtrArray) shots = shots_new(&request, error);
    if (!shots)
        return false;
    bool all_sound = true;
    for (guint i = 0; i < shots->len; i++)
        all_sound &= check_shot(arguments, shots->pdata[i]);
    return all_sound || fail_silently(error, STATUS_BAD_INPUT);
}

const Command check_command = {
    .name = "check",
    .operands = "SCENE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "report every mistake in scenes",
    .description =
        "Reads each scene with its effects and assets, and reports every mistake with its line and "
        "column. Footage that could not be rendered gets a warning. SCENE "
        "may be - for standard input. Needs no OpenGL.",
    .options = {check_options},
    .run = run_check,
};
