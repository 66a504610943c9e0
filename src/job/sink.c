#include "job/sink.h"

#include <errno.h>

#include "image/sheet.h"
#include "image/video/video.h"
#include "image/whole_file.h"
#include "job/contact_sheet.h"
#include "job/guides/guides.h"
#include "job/layers.h"
#include "job/range.h"
#include "job/resume.h"

struct Sink {
    const Plan *plan;
    const Output *output;
    const Listener *listener;
    Video *video;
    Sheet *sheet;
    ContactSheet contact_sheet;
    Guides *guides;
};

// One frame as an output's format takes it.
typedef struct {
    FileContent file;
    FileLayer *layers;
    FileSettings settings;
    char *fingerprint;
    Image levels; // of a measurement, in a format of whole numbers
} Content;

static void content_clear(Content *content) {
    g_free(content->layers);
    g_free(content->fingerprint);
    image_clear(&content->levels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

static bool content_init(Content *content, const Sink *sink, const DrawnFrame *frame,
                         GError **error) {
    const Output *output = sink->output;
    content->settings = output->settings;
    if (output->type == OUTPUT_FILES || output->type == OUTPUT_STREAM)
        content->fingerprint = resume_fingerprint(sink->plan, output, frame->number);
    content->settings.fingerprint = content->fingerprint;
    content->layers = g_new(FileLayer, output->pictures->len);
    content->file = (FileContent){content->layers, (int)output->pictures->len, &content->settings};
    for (guint i = 0; i < output->pictures->len; i++) {
        const Picture *picture = &frame->pictures[range_at(output->pictures, i)];
        content->layers[i] =
            (FileLayer){&picture->image, i ? layer_name(picture) : NULL,
                        i && picture->layer == LAYER_DEPTH, !layer_is_light(picture->layer)};
        if (picture->image.encoding == output->image.encoding || output->type == OUTPUT_SHEET)
            continue;
        content->levels = output->image;
        if (!image_allocate(&content->levels, error))
            return false;
        const float range[] = {(float)output->image.width / 2, (float)output->image.height / 2};
        measurement_store(layer_measure(picture->layer), &picture->image, range, &content->levels);
        content->layers[i].image = &content->levels;
    }
    return true;
}

// A sheet is written last, but a folder that takes no files should be known first.
static bool check_writable(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(WholeFile) draft = whole_file_open(path, error);
    return draft;
}

// A sheet's fade depends on the others, so all are made again or none.
static bool sheets_are_current(const Plan *plan) {
    for (guint i = 0; i < plan->outputs->len; i++)
        if (plan_output(plan, i)->type == OUTPUT_SHEET &&
            !resume_is_current(plan, plan_output(plan, i), 0))
            return false;
    return true;
}

static bool prepare_sheet(Sink *sink, GError **error) {
    if (sink->plan->request->skip_existing && sheets_are_current(sink->plan))
        return true;
    SheetLayout layout = plan_sheet_layout(sink->plan, sink->output);
    sink->sheet = sheet_new(&layout, error);
    return sink->sheet && check_writable(layout.path, error);
}

static bool prepare(Sink *sink, GError **error) {
    const Output *output = sink->output;
    const char *path = output->pattern.before;
    int count = (int)sink->plan->frames->len;
    int columns = sink->plan->request->columns;
    switch (output->type) {
    case OUTPUT_VIDEO:
        sink->video = video_open(output->format, &output->settings, &output->image, path, error);
        return sink->video;
    case OUTPUT_SHEET:
        return prepare_sheet(sink, error);
    case OUTPUT_CONTACT_SHEET:
        sink->guides = sink->plan->request->guides ? guides_new(sink->plan->scene) : NULL;
        return contact_sheet_init(&sink->contact_sheet, &output->image, count, columns, error);
    default:
        return true;
    }
}

Sink *sink_open(const Plan *plan, const Output *output, const Listener *listener, GError **error) {
    g_autoptr(Sink) sink = g_new(Sink, 1);
    *sink = (Sink){.plan = plan, .output = output, .listener = listener};
    return prepare(sink, error) ? g_steal_pointer(&sink) : NULL;
}

static bool store_file(const Sink *sink, int frame, const FileContent *content, GError **error) {
    g_autofree char *path = pattern_path(&sink->output->pattern, frame);
    if (sink->plan->request->skip_existing &&
        inspect_frame(path, content->settings->fingerprint) == FRAME_CURRENT)
        return true;
    if (!format_write(sink->output->format, content, path, error))
        return false;
    shot_notify(sink->plan->shot, sink->listener,
                (Event){EVENT_FILE, .path = path, .frame = frame});
    return true;
}

static void store_cell(Sink *sink, const DrawnFrame *frame, const Image *image) {
    const Scene *scene = sink->plan->scene;
    if (sink->sheet) {
        sheet_set(sink->sheet, frame->index, image);
    } else if (sink->contact_sheet.image.pixels) {
        double time = scene_frame_time(scene, frame->number);
        g_autofree char *caption = g_strdup_printf("%d   %.2f s", frame->number, time);
        PixelBox cell = contact_sheet_set(&sink->contact_sheet, frame->index, image, caption);
        if (sink->guides)
            guides_draw(sink->guides, time, &sink->contact_sheet.image, cell);
    }
}

bool sink_store(Sink *sink, DrawnFrame *frame, GError **error) {
    g_auto(Content) content = {0};
    if (sink->video)
        return true;
    if (!content_init(&content, sink, frame, error))
        return false;
    switch (sink->output->type) {
    case OUTPUT_FILES:
        return store_file(sink, frame->number, &content.file, error);
    case OUTPUT_STREAM:
        frame->encoded = format_encode(sink->output->format, &content.file, error);
        return frame->encoded;
    default:
        store_cell(sink, frame, content.layers[0].image);
        return true;
    }
}

static bool append_to_stream(FILE *stream, DrawnFrame *frame, GError **error) {
    g_autoptr(GBytes) encoded = g_steal_pointer(&frame->encoded);
    size_t size = 0;
    const void *bytes = g_bytes_get_data(encoded, &size);
    return (fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0) ||
           error_set(error, STATUS_WRITE_FAILED, "cannot write frame %d to standard output: %s",
                     frame->number, g_strerror(errno));
}

bool sink_append(Sink *sink, DrawnFrame *frame, GError **error) {
    if (sink->output->type == OUTPUT_STREAM)
        return append_to_stream(sink->plan->request->stream, frame, error);
    g_auto(Content) content = {0};
    return !sink->video || (content_init(&content, sink, frame, error) &&
                            video_add(sink->video, content.layers[0].image, error));
}

static bool write_whole_shot(const Sink *sink, const char *path, GError **error) {
    const Output *output = sink->output;
    if (sink->video)
        return video_finish(sink->video, error);
    FileSettings settings = output->settings;
    if (!sink->sheet) {
        FileLayer layer = {.image = &sink->contact_sheet.image};
        return format_write(output->format, &(FileContent){&layer, 1, &settings}, path, error);
    }
    g_autofree char *fingerprint = resume_fingerprint(sink->plan, output, 0);
    settings.fingerprint = fingerprint;
    return sheet_write(sink->sheet, output->format, &settings, error);
}

static bool finish(Sink *sink, GError **error) {
    const char *path = sink->output->pattern.before;
    if (!sink->video && !sink->sheet && !sink->contact_sheet.image.pixels)
        return true;
    if (!write_whole_shot(sink, path, error))
        return false;
    shot_notify(sink->plan->shot, sink->listener,
                (Event){EVENT_FILE, .path = path, .whole_shot = true});
    return true;
}

static void fade_sheets(const GPtrArray *sinks) {
    EdgeLevels levels = {0};
    for (guint i = 0; i < sinks->len; i++) {
        const Sink *sink = sinks->pdata[i];
        if (sink->sheet && plan_sheet_fade(sink->plan, sink->output) == SHEET_FADE_AUTO)
            sheet_raise_edge_levels(sink->sheet, &levels);
    }
    for (guint i = 0; i < sinks->len; i++) {
        const Sink *sink = sinks->pdata[i];
        if (sink->sheet)
            sheet_fade(sink->sheet, plan_sheet_fade(sink->plan, sink->output), &levels);
    }
}

bool sinks_finish(const GPtrArray *sinks, GError **error) {
    fade_sheets(sinks);
    for (guint i = 0; i < sinks->len; i++)
        if (!finish(sinks->pdata[i], error))
            return false;
    return true;
}

void sink_free(Sink *sink) {
    g_clear_pointer(&sink->video, video_free);
    g_clear_pointer(&sink->sheet, sheet_free);
    image_clear(&sink->contact_sheet.image);
    g_clear_pointer(&sink->guides, guides_free);
    g_free(sink);
}
