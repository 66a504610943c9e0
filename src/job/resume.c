#include "job/resume.h"

#include <string.h>

#include "job/layers.h"
#include "job/range.h"
#include "job/source_hash.h"
#include "load/scene_file.h"

enum { FINGERPRINT_LENGTH = 32 };

// By time and not by number, so that a loop's frames repeat byte for byte.
static void describe_frame(GString *text, const Plan *plan, int frame) {
    g_string_append_printf(text, "\n%a", scene_frame_time(plan->scene, frame));
    for (int i = 0; i < FOOTAGE_COUNT; i++)
        g_string_append_printf(text, " %" G_GUINT64_FORMAT,
                               footage_digest(&plan->footage[i], frame));
}

// A fade that is not given depends on all the sheets that have none.
static void describe_fade(GString *text, const Plan *plan, const Output *output) {
    int fade = plan_sheet_fade(plan, output);
    g_string_append_printf(text, " %d", fade);
    for (guint i = 0; fade == SHEET_FADE_AUTO && i < plan->outputs->len; i++) {
        const Output *other = plan_output(plan, i);
        if (other->type == OUTPUT_SHEET && plan_sheet_fade(plan, other) == SHEET_FADE_AUTO)
            g_string_append_printf(text, " %s %d %d",
                                   layer_name(plan_picture(plan, range_at(other->pictures, 0))),
                                   other->image.type, other->image.encoding);
    }
}

char *resume_fingerprint(const Plan *plan, const Output *output, int frame) {
    const FileSettings *settings = &output->settings;
    g_autoptr(GString) text = g_string_new(source_hash);
    g_string_append_printf(text, " %s %s %d %d %d %d %d", scene_fingerprint(plan->scene),
                           output->format->name, settings->depth, output->image.encoding,
                           settings->smallest, settings->quality, settings->color_space);
    for (guint i = 0; i < output->pictures->len; i++)
        g_string_append_printf(text, "\n%s",
                               layer_name(plan_picture(plan, range_at(output->pictures, i))));
    if (output->type == OUTPUT_SHEET) {
        g_string_append_printf(text, "\nsheet %d", plan->request->columns);
        describe_fade(text, plan, output);
        for (guint i = 0; i < plan->frames->len; i++)
            describe_frame(text, plan, range_at(plan->frames, i));
    } else {
        describe_frame(text, plan, frame);
    }
    char *fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    fingerprint[FINGERPRINT_LENGTH] = '\0';
    return fingerprint;
}

bool resume_can_inspect(const Output *output) {
    return (output->type == OUTPUT_FILES || output->type == OUTPUT_SHEET) &&
           !g_str_equal(output->format->name, "raw");
}

FrameState resume_inspect(const Plan *plan, const Output *output, int frame, char **path) {
    *path = pattern_path(&output->pattern, frame);
    if (!resume_can_inspect(output) || !g_file_test(*path, G_FILE_TEST_EXISTS))
        return FRAME_MISSING;
    g_autofree char *fingerprint = resume_fingerprint(plan, output, frame);
    FrameState state = inspect_frame(*path, fingerprint);
    if (output->type != OUTPUT_SHEET || state != FRAME_CURRENT)
        return state;
    SheetLayout layout = plan_sheet_layout(plan, output);
    g_free(*path);
    *path = sheet_description_path(layout.path);
    return sheet_inspect_description(&layout);
}

bool resume_is_current(const Plan *plan, const Output *output, int frame) {
    g_autofree char *path = NULL;
    return resume_inspect(plan, output, frame, &path) == FRAME_CURRENT;
}

// Looks at the outputs that have a file for each frame, or at the others.
static bool outputs_are_current(const Plan *plan, bool sequences, int frame) {
    for (guint i = 0; i < plan->outputs->len; i++) {
        const Output *output = plan_output(plan, i);
        if ((output->type == OUTPUT_FILES) == sequences && !resume_is_current(plan, output, frame))
            return false;
    }
    return true;
}

GArray *resume_pending_frames(const Plan *plan) {
    if (!plan->request->skip_existing || !outputs_are_current(plan, false, 0))
        return g_array_ref(plan->own_frames);
    GArray *pending = range_new(0, 0);
    for (guint i = 0; i < plan->own_frames->len; i++) {
        int frame = range_at(plan->own_frames, i);
        if (!outputs_are_current(plan, true, frame))
            g_array_append_val(pending, frame);
    }
    return pending;
}

static bool is_leftover(const Plan *plan, int frame) {
    gint64 index = (gint64)frame - plan->scene->first_frame;
    return (index < 0 || index >= scene_frame_count(plan->scene)) &&
           !range_contains(plan->frames, frame);
}

static void report_sequence(const Plan *plan, const Pattern *pattern, const Listener *listener) {
    const char *slash = strrchr(pattern->before, '/');
    g_autofree char *folder =
        g_strndup(pattern->before, slash ? (size_t)(slash + 1 - pattern->before) : 0);
    g_autoptr(GDir) entries = g_dir_open(*folder ? folder : ".", 0, NULL);
    g_autoptr(GArray) leftovers = range_new(0, 0);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_strconcat(folder, name, NULL);
        int frame = 0;
        if (pattern_match(pattern, path, &frame) && is_leftover(plan, frame))
            g_array_append_val(leftovers, frame);
    }
    range_sort(leftovers);
    for (guint i = 0; i < leftovers->len; i++) {
        g_autofree char *path = pattern_path(pattern, range_at(leftovers, i));
        shot_notify(plan->shot, listener,
                    (Event){EVENT_LEFTOVER, .path = path, .frame = range_at(leftovers, i)});
    }
}

void resume_report_leftovers(const Plan *plan, const Listener *listener) {
    for (guint i = 0; i < plan->outputs->len; i++)
        if (plan_output(plan, i)->pattern.digits)
            report_sequence(plan, &plan_output(plan, i)->pattern, listener);
}
