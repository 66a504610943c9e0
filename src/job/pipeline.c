// Render threads take frames in rising order, each into a slot of reused pictures. Encoders store
// the slots in any order; then the slots are appended to the ordered outputs in turn, and freed. A
// frame gets its number only once it has a slot, so the frame whose turn it is always has one.
#include "job/pipeline.h"

#include <malloc.h>

#include "base/parallel.h"
#include "job/range.h"
#include "job/render_thread.h"
#include "job/resources.h"
#include "job/sink.h"
#include "scene/span.h"

// A signal handler cannot wake a thread, so the request's stop flag is polled.
enum { POLL_MICROSECONDS = 20000 };
// A shot of no more frames is drawn by one renderer, while the others take the next shots.
enum { MOST_BRIEF_FRAMES = 4 };

struct Pipeline {
    Resources resources;
    Device *device;
    GPtrArray *render_threads;
    GAsyncQueue *render_tasks;
    GThreadPool *encoders;
};

typedef struct {
    Run *run;
    DrawnFrame frame;
    enum { SLOT_FREE, SLOT_BUSY, SLOT_DRAWN, SLOT_STORED } state;
} Slot;

struct Run {
    Pipeline *pipeline;
    Plan *plan;
    const GArray *frames;
    const Listener *listener;
    Image stills[FOOTAGE_COUNT];
    Playback playbacks[FOOTAGE_COUNT]; // for the thread whose frame is next to be decoded
    GPtrArray *sinks;
    int threads_a_renderer;
    bool is_ahead;

    GMutex mutex; // guards what follows
    GCond changed;
    Slot *slots;
    int slot_count;
    bool has_turn;                     // until then, drawn frames wait and nothing is written
    int taken, decoded, appended;      // frames
    int busy_renderers, busy_encoders; // at work on this run
    GError *error;                     // the first failure, which ends the run
};

// The mutex is held. Takes `error`, which may be NULL.
static void record(Run *run, GError *error) {
    if (run->error)
        g_clear_error(&error);
    else
        run->error = error;
    g_cond_broadcast(&run->changed);
}

// The mutex is held.
static Slot *find_slot(const Run *run, unsigned state) {
    for (Slot *slot = run->slots; slot < run->slots + run->slot_count; slot++)
        if (slot->state == state && (state != SLOT_STORED || slot->frame.index == run->appended))
            return slot;
    return NULL;
}

static bool for_each_sink(Slot *slot, bool (*step)(Sink *, DrawnFrame *, GError **),
                          GError **error) {
    for (guint i = 0; i < slot->run->sinks->len; i++)
        if (!step(slot->run->sinks->pdata[i], &slot->frame, error))
            return false;
    return true;
}

// The mutex is held, but not while writing.
static void append_in_turn(Run *run) {
    for (Slot *slot = NULL; !run->error && (slot = find_slot(run, SLOT_STORED));) {
        slot->state = SLOT_BUSY;
        g_mutex_unlock(&run->mutex);
        GError *error = NULL;
        if (for_each_sink(slot, sink_append, &error))
            shot_notify(run->plan->shot, run->listener,
                        (Event){EVENT_FRAME, .frame = slot->frame.number,
                                .done = slot->frame.index + 1, .total = (int)run->frames->len});
        g_mutex_lock(&run->mutex);
        slot->state = SLOT_FREE;
        run->appended++;
        record(run, error);
    }
}

static void encode(void *data, G_GNUC_UNUSED void *pool_data) {
    Slot *slot = data;
    Run *run = slot->run;
    GError *error = NULL;
    for_each_sink(slot, sink_store, &error);
    g_mutex_lock(&run->mutex);
    slot->state = SLOT_STORED;
    record(run, error);
    append_in_turn(run);
    run->busy_encoders--;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
}

static bool allocate_pictures(Slot *slot, GError **error) {
    const GArray *wanted = slot->run->plan->pictures;
    if (slot->frame.pictures)
        return true;
    slot->frame.pictures = g_memdup2(wanted->data, wanted->len * sizeof(Picture));
    for (guint i = 0; i < wanted->len; i++) {
        Picture *picture = &slot->frame.pictures[i];
        if (!(picture->layer == LAYER_ELEMENT ? image_allocate_sparse(&picture->image, error)
                                              : image_allocate(&picture->image, error)))
            return false;
    }
    return true;
}

// Frames take turns, so that each video is decoded once, from front to back.
static bool decode_in_turn(const Slot *slot, GBytes *samples[FOOTAGE_COUNT], GError **error) {
    Run *run = slot->run;
    g_mutex_lock(&run->mutex);
    while (run->decoded < slot->frame.index)
        g_cond_wait(&run->changed, &run->mutex);
    g_mutex_unlock(&run->mutex);
    bool is_decoded = true;
    for (int i = 0; i < FOOTAGE_COUNT && is_decoded; i++) {
        is_decoded = footage_decode(&run->plan->footage[i], slot->frame.number, &run->playbacks[i],
                                    &samples[i], error);
        // A shot that is drawn ahead may wait long for its turn.
        if (slot->frame.index == (int)run->frames->len - 1)
            playback_stop(&run->playbacks[i]);
    }
    g_mutex_lock(&run->mutex);
    run->decoded++;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
    return is_decoded;
}

// `own` holds the frame of a sequence or a video. With no footage *shown is left alone.
static bool fetch_footage(const Slot *slot, int which, GBytes *samples, Image *own,
                          const Image **shown, GError **error) {
    const Footage *footage = &slot->run->plan->footage[which];
    if (footage_is_still(footage))
        *shown = &slot->run->stills[which];
    if (!footage->name || footage_is_still(footage))
        return true;
    *shown = own;
    return footage_read(footage, slot->frame.number, samples, own, error);
}

static bool draw(RenderThread *thread, Slot *slot, GBytes *const samples[FOOTAGE_COUNT],
                 GError **error) {
    if (!allocate_pictures(slot, error))
        return false;
    Frame frame = {.number = slot->frame.number,
                   .is_depth_still = footage_is_still(&slot->run->plan->footage[FOOTAGE_DEPTH]),
                   .pictures = slot->frame.pictures,
                   .picture_count = (int)slot->run->plan->pictures->len,
                   .threads = slot->run->threads_a_renderer};
    const Image **shown[FOOTAGE_COUNT] = {&frame.plate, &frame.matte, &frame.depth};
    Image own[FOOTAGE_COUNT] = {0};
    bool is_drawn = true;
    for (int i = 0; i < FOOTAGE_COUNT && is_drawn; i++)
        is_drawn = fetch_footage(slot, i, samples[i], &own[i], shown[i], error);
    is_drawn = is_drawn && render_thread_draw(thread, slot->run->plan, &frame, error);
    for (int i = 0; i < FOOTAGE_COUNT; i++)
        image_clear(&own[i]);
    return is_drawn;
}

// The mutex is held.
static void encode_drawn(Run *run) {
    for (Slot *slot = NULL; run->has_turn && !run->error && (slot = find_slot(run, SLOT_DRAWN));) {
        slot->state = SLOT_BUSY;
        run->busy_encoders++;
        g_thread_pool_push(run->pipeline->encoders, slot, NULL);
    }
}

static void draw_frames(RenderThread *thread, void *data) {
    Run *run = data;
    g_mutex_lock(&run->mutex);
    while (!run->error && run->taken < (int)run->frames->len) {
        Slot *slot = find_slot(run, SLOT_FREE);
        if (!slot) {
            g_cond_wait(&run->changed, &run->mutex);
            continue;
        }
        slot->run = run;
        slot->state = SLOT_BUSY;
        slot->frame.index = run->taken++;
        slot->frame.number = range_at(run->frames, (guint)slot->frame.index);
        g_mutex_unlock(&run->mutex);
        GError *error = NULL;
        GBytes *samples[FOOTAGE_COUNT] = {0};
        if (decode_in_turn(slot, samples, &error))
            draw(thread, slot, samples, &error);
        for (int i = 0; i < FOOTAGE_COUNT; i++)
            g_bytes_unref(samples[i]);
        // A stop cuts a simulation short, so the frame may lack its gas.
        if (!error && request_is_stopped(run->plan->request))
            error_set(&error, STATUS_DIFFERENT, "%s", "");
        g_mutex_lock(&run->mutex);
        record(run, error);
        slot->state = SLOT_DRAWN;
        encode_drawn(run);
    }
    run->busy_renderers--;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
}

static void count_cells(const ScenePart *part, void *cells) {
    if (part->gas)
        *(double *)cells += (double)part->gas->grid[0] * part->gas->grid[1] * part->gas->grid[2];
}

static Concurrency choose_concurrency(const Run *run, int frames) {
    // Each renderer has its own copy of a gas, so large ones get one, whose work threads share.
    enum { MOST_COPIED_CELLS = 4 << 20 };
    double cells = 0;
    scene_visit(run->plan->scene, count_cells, &cells);
    const int *size = run->plan->scene->size;
    Workload workload = {
        .frames = frames,
        .pixels = (double)size[0] * size[1],
        .several_renderers =
            cells <= MOST_COPIED_CELLS &&
            renderers_work_together(run->pipeline->device, run->plan->request->rasteriser)};
    for (int i = 0; i < (int)run->plan->pictures->len; i++)
        workload.bytes += (double)image_row_bytes(&plan_picture(run->plan, i)->image) * size[1];
    return resources_concurrency(run->pipeline->resources, workload);
}

static bool start_render_threads(Pipeline *pipeline, int count, Rasteriser rasteriser,
                                 GError **error) {
    while ((int)pipeline->render_threads->len < count) {
        RenderThread *thread =
            render_thread_new(pipeline->device, rasteriser, pipeline->render_tasks, error);
        if (!thread)
            return false;
        g_ptr_array_add(pipeline->render_threads, thread);
    }
    return true;
}

static bool read_stills(Run *run, GError **error) {
    const Plan *plan = run->plan;
    for (int i = 0; i < FOOTAGE_COUNT; i++)
        if (footage_is_still(&plan->footage[i]) &&
            !footage_read(&plan->footage[i], 0, NULL, &run->stills[i], error))
            return false;
    return true;
}

static bool open_sinks(Run *run, GError **error) {
    for (guint i = 0; i < run->plan->outputs->len; i++) {
        Sink *sink = sink_open(run->plan, plan_output(run->plan, i), run->listener, error);
        if (!sink)
            return false;
        g_ptr_array_add(run->sinks, sink);
    }
    return true;
}

// `renderers` of the `at_work` draw for this run.
static bool start_drawing(Run *run, int renderers, int at_work, int slot_count, GError **error) {
    Pipeline *pipeline = run->pipeline;
    if (!start_render_threads(pipeline, at_work, run->plan->request->rasteriser, error))
        return false;
    run->threads_a_renderer = pipeline->resources.threads / at_work;
    run->slot_count = slot_count;
    run->slots = g_new0(Slot, (size_t)slot_count);
    run->busy_renderers = renderers;
    for (int i = 0; i < renderers; i++)
        render_threads_assign(pipeline->render_tasks, draw_frames, run);
    return true;
}

Run *run_new(Pipeline *pipeline, Plan *plan, const GArray *frames, const Listener *listener) {
    Run *run = g_new(Run, 1);
    *run = (Run){pipeline, plan, frames, listener,
                 .sinks = g_ptr_array_new_with_free_func((GDestroyNotify)sink_free)};
    g_mutex_init(&run->mutex);
    g_cond_init(&run->changed);
    return run;
}

int run_draw_ahead(Run *run) {
    int frames = (int)run->frames->len;
    Concurrency concurrency = choose_concurrency(run, G_MAXINT);
    // Enough that a slow shot leaves no renderer idle.
    int shots = MIN(4 * concurrency.renderers, concurrency.frames_that_fit / frames);
    if (frames > MOST_BRIEF_FRAMES || concurrency.renderers < 2 || shots < 2)
        return 0;
    if (read_stills(run, &run->error))
        start_drawing(run, 1, concurrency.renderers, frames, &run->error);
    run->is_ahead = true;
    return shots;
}

// Takes `failure`, which may be NULL.
static void wait_for_frames(Run *run, GError *failure) {
    g_mutex_lock(&run->mutex);
    record(run, failure);
    run->has_turn = true;
    encode_drawn(run);
    while (run->busy_renderers || run->busy_encoders) {
        if (!run->error && request_is_stopped(run->plan->request)) {
            error_set(&run->error, STATUS_DIFFERENT, "%s", "");
            g_cond_broadcast(&run->changed);
        }
        // Half a video is removed without waiting for a slow frame to be drawn.
        if (run->error && !run->busy_encoders)
            g_ptr_array_set_size(run->sinks, 0);
        g_cond_wait_until(&run->changed, &run->mutex, g_get_monotonic_time() + POLL_MICROSECONDS);
    }
    g_mutex_unlock(&run->mutex);
}

void run_free(Run *run) {
    GError *abandoned = NULL;
    error_set(&abandoned, STATUS_DIFFERENT, "%s", "");
    wait_for_frames(run, abandoned);
    g_clear_error(&run->error);
    for (Slot *slot = run->slots; slot && slot < run->slots + run->slot_count; slot++) {
        for (guint i = 0; slot->frame.pictures && i < run->plan->pictures->len; i++)
            image_clear(&slot->frame.pictures[i].image);
        g_free(slot->frame.pictures);
        g_clear_pointer(&slot->frame.encoded, g_bytes_unref);
    }
    g_free(run->slots);
    for (int i = 0; i < FOOTAGE_COUNT; i++) {
        image_clear(&run->stills[i]);
        playback_stop(&run->playbacks[i]);
    }
    g_ptr_array_unref(run->sinks);
    g_mutex_clear(&run->mutex);
    g_cond_clear(&run->changed);
    g_free(run);
}

bool run_finish(Run *run, GError **error) {
    GError *failure = NULL;
    if (run->is_ahead) {
        open_sinks(run, &failure);
    } else if (read_stills(run, &failure) && open_sinks(run, &failure)) {
        Concurrency concurrency = choose_concurrency(run, (int)run->frames->len);
        start_drawing(run, concurrency.renderers, concurrency.renderers,
                      concurrency.frames_in_flight, &failure);
    }
    wait_for_frames(run, failure);
    if (run->error) {
        g_propagate_error(error, g_steal_pointer(&run->error));
        return false;
    }
    return sinks_finish(run->sinks, error);
}

// Each frame's plate and encoded file would otherwise get fresh memory, a page fault at a time.
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
}

Pipeline *pipeline_new(const Request *request, GError **error) {
    keep_freed_memory();
    g_autoptr(Pipeline) pipeline = g_new0(Pipeline, 1);
    pipeline->render_threads = g_ptr_array_new();
    pipeline->render_tasks = g_async_queue_new();
    pipeline->resources = resources_available("/");
    if (request->threads)
        pipeline->resources.threads = request->threads;
    int threads = pipeline->resources.threads;
    parallel_set_threads(threads);
    pipeline->device = device_open(request->device ? request->device : "auto", threads, error);
    if (!pipeline->device)
        return NULL;
    g_autoptr(GError) cause = NULL;
    pipeline->encoders = g_thread_pool_new(encode, NULL, threads, true, &cause);
    if (cause) {
        error_set(error, STATUS_NO_OPENGL, "cannot start %d threads: %s", threads, cause->message);
        return NULL;
    }
    return g_steal_pointer(&pipeline);
}

void pipeline_free(Pipeline *pipeline) {
    render_threads_free(pipeline->render_threads, pipeline->render_tasks);
    if (pipeline->encoders)
        g_thread_pool_free(pipeline->encoders, false, true);
    g_clear_pointer(&pipeline->device, device_close);
    g_free(pipeline);
}
