#include <errno.h>
#include <ftw.h>
#include <stdio.h>

#include "base/pattern.h"
#include "cli/judging.h"
#include "cli/print.h"
#include "cli/request.h"
#include "image/read.h"
#include "image/whole_file.h"

static const Option golden_options[] = {
    {"golden", "DIR", .help = "the folder of accepted frames, as DIR/NAME/NAME.####.png"},
    {"update", .help = "accept the frames that fail as the new golden images"},
    {"actual", "DIR", .help = "keep the frames that fail in this folder"},
    {"exr", .help = "use EXR golden images instead of PNG"},
    {"layers", "NAMES", .help = "with --exr, also test layers: all, or their names as for render"},
    {0},
};

typedef struct {
    const char *golden, *extension;
    bool renders_every_frame;
    char *scratch; // the folder that is rendered into
    Comparison comparison;
    Status worst_error;
} TestRun;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

static void test_run_clear(TestRun *run) {
    const int most_open_folders = 4;
    if (run->scratch)
        nftw(run->scratch, remove_entry, most_open_folders, FTW_DEPTH | FTW_PHYS);
    g_free(run->scratch);
    comparison_clear(&run->comparison);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestRun, test_run_clear)

static void add_frame(TestRun *run, const char *shot, const char *file_name, bool was_rendered) {
    g_autofree char *name = g_build_filename(shot, file_name, NULL);
    g_autofree char *expected = g_build_filename(run->golden, name, NULL);
    g_autofree char *actual = g_build_filename(run->scratch, name, NULL);
    if (g_file_test(actual, G_FILE_TEST_EXISTS) == was_rendered)
        comparison_add_files(&run->comparison, name, expected, actual);
}

// A scene that has become shorter must fail too.
static void add_frames_not_rendered(TestRun *run, const char *shot) {
    g_auto(Pattern) pattern = {g_strconcat(shot, ".", NULL), g_strconcat(".", run->extension, NULL),
                               .digits = 4};
    g_autofree char *path = g_build_filename(run->golden, shot, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return;
    int frame = 0;
    for (const char *entry = g_dir_read_name(folder); entry; entry = g_dir_read_name(folder))
        if (pattern_match(&pattern, entry, &frame))
            add_frame(run, shot, entry, false);
}

static void notice(const Event *event, void *context) {
    TestRun *run = context;
    if (event->type == EVENT_FILE) {
        g_autofree char *file_name = g_path_get_basename(event->path);
        add_frame(run, event->shot, file_name, true);
    } else if (event->type == EVENT_FINISH && run->renders_every_frame) {
        add_frames_not_rendered(run, event->shot);
    } else if (event->type == EVENT_WARNING) {
        print_warning(event->message);
    } else if (event->type == EVENT_ERROR) {
        print_error(event->error);
        comparison_add_error(&run->comparison, event->scene, event->error->message);
        run->worst_error = MAX(run->worst_error, (Status)event->error->code);
    }
}

// A scene that fails becomes a verdict, so that the reports tell of it and of the others.
static bool render_scenes(const Arguments *arguments, TestRun *run, GError **error) {
    g_auto(Request) request = {0};
    if (!request_from_arguments(arguments, &request, error))
        return false;
    g_autoptr(GError) cause = NULL;
    run->scratch = g_dir_make_tmp("fulmen-XXXXXX", &cause);
    if (!run->scratch)
        return error_set(error, STATUS_WRITE_FAILED, "%s", cause->message);
    g_autofree char *pattern =
        g_strdup_printf("%s/{shot}/{shot}.####.%s", run->scratch, run->extension);
    const char *outputs[] = {pattern, NULL};
    request.outputs = outputs;
    request.other_files = arguments_all(arguments, "report");
    request.smallest = arguments_has(arguments, "update");
    if (job_render(&request, &(Listener){notice, run}, &cause) ||
        (run->worst_error && !*cause->message && !request_is_stopped(&request)))
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static bool copy_frame(const char *from, const char *to, GError **error) {
    g_autoptr(GBytes) file = image_read_bytes(from, error);
    return file &&
           whole_file_write(to, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

static bool keep_frame(Pair *pair, const char *folder, GError **error) {
    g_autofree char *rendered = pair->actual;
    pair->actual = g_build_filename(folder, pair->name, NULL);
    return copy_frame(rendered, pair->actual, error);
}

static bool accept_frame(Pair *pair, bool is_quiet, GError **error) {
    bool is_obsolete = pair->verdict == VERDICT_MISSING;
    if (is_obsolete && remove(pair->expected) != 0)
        return error_set(error, STATUS_WRITE_FAILED, "cannot remove %s: %s", pair->expected,
                         g_strerror(errno));
    if (!is_obsolete && !copy_frame(pair->actual, pair->expected, error))
        return false;
    if (!is_quiet)
        (void)fprintf(stderr, "%s %s\n", is_obsolete ? "removed" : "wrote", pair->expected);
    pair->verdict = VERDICT_PASSED;
    g_clear_pointer(&pair->message, g_free);
    return true;
}

// A golden image that passes is left alone, so that an update on another machine changes little.
static bool handle_failures(const Arguments *arguments, TestRun *run, GError **error) {
    const char *keep_in = arguments_text(arguments, "actual", NULL);
    for (guint i = 0; i < run->comparison.pairs->len; i++) {
        Pair *pair = comparison_pair(&run->comparison, i);
        if (pair->verdict == VERDICT_PASSED || pair->verdict == VERDICT_ERROR)
            continue;
        if (keep_in && pair->verdict != VERDICT_MISSING && !keep_frame(pair, keep_in, error))
            return false;
        if (arguments_has(arguments, "update") &&
            !accept_frame(pair, arguments_has(arguments, "quiet"), error))
            return false;
    }
    return true;
}

static void explain_new_frames(const Comparison *comparison) {
    for (guint i = 0; i < comparison->pairs->len; i++) {
        Pair *pair = comparison_pair(comparison, i);
        if (pair->verdict != VERDICT_EXTRA)
            continue;
        g_free(pair->message);
        pair->message = g_strdup_printf("no golden image yet; --update writes %s", pair->expected);
    }
}

static bool run_test(const Arguments *arguments, GError **error) {
    g_auto(TestRun) run = {.golden = arguments_text(arguments, "golden", ""),
                           .extension = arguments_has(arguments, "exr") ? "exr" : "png",
                           .renders_every_frame = !arguments_has(arguments, "frames") &&
                                                  !arguments_has(arguments, "shard"),
                           .comparison = comparison_start()};
    if (!*run.golden)
        return error_set(error, STATUS_BAD_INPUT, "test needs --golden DIR");
    if (arguments_has(arguments, "layers") && !arguments_has(arguments, "exr"))
        return error_set(error, STATUS_BAD_INPUT,
                         "only EXR golden images hold layers: add --exr to --layers");
    if (!judging_prepare(arguments, &run.comparison, error) ||
        !render_scenes(arguments, &run, error))
        return false;
    comparison_judge(&run.comparison);
    explain_new_frames(&run.comparison);
    if (!handle_failures(arguments, &run, error))
        return false;
    if (judging_conclude(arguments, &run.comparison, error))
        return true;
    if ((*error)->code == STATUS_DIFFERENT && run.worst_error)
        (*error)->code = (int)run.worst_error;
    else if ((*error)->code == STATUS_DIFFERENT && !arguments_has(arguments, "quiet"))
        (void)fputs("To see the differences add --report report.html; to accept them, --update.\n",
                    stderr);
    return false;
}

const Command test_command = {
    .name = "test",
    .operands = "SCENE... --golden DIR",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "render scenes and compare them with golden images",
    .description = "Renders each scene and compares its frames with the golden images, as 'fulmen "
                   "compare' does. A frame with no golden image fails. So does a golden image with "
                   "no frame, unless --frames or --shard chose the frames; --update removes it.",
    .options = {golden_options, judging_options, scene_options, frame_options, picture_options,
                device_options},
    .run = run_test,
};
