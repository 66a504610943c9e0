#include "job/render_thread.h"

struct Artist {
    Device *device;
    Rasteriser rasteriser;
    GThread *thread;
    GAsyncQueue *tasks;
    Renderer *renderer;
    Plan *plan; // keeps the renderer's scene alive
};

typedef struct {
    void (*run)(Artist *artist, void *data); // NULL ends the thread
    void *data;
} Task;

static void drop_renderer(Artist *artist) {
    g_clear_pointer(&artist->renderer, renderer_free);
    g_clear_pointer(&artist->plan, plan_unref);
}

static void *work(void *data) {
    Artist *artist = data;
    for (;;) {
        g_autofree Task *task = g_async_queue_pop(artist->tasks);
        if (!task->run)
            break;
        task->run(artist, task->data);
    }
    drop_renderer(artist);
    return NULL;
}

Artist *artist_new(Device *device, Rasteriser rasteriser, GError **error) {
    Artist *artist = g_new(Artist, 1);
    *artist = (Artist){.device = device, .rasteriser = rasteriser, .tasks = g_async_queue_new()};
    g_autoptr(GError) cause = NULL;
    artist->thread = g_thread_try_new("artist", work, artist, &cause);
    if (artist->thread)
        return artist;
    error_set(error, STATUS_NO_OPENGL, "cannot start a renderer: %s", cause->message);
    artist_free(artist);
    return NULL;
}

void artist_free(Artist *artist) {
    if (artist->thread) {
        artist_assign(artist, NULL, NULL);
        g_thread_join(artist->thread);
    }
    g_async_queue_unref(artist->tasks);
    g_free(artist);
}

void artist_assign(Artist *artist, void (*task)(Artist *artist, void *data), void *data) {
    g_async_queue_push(artist->tasks, g_memdup2(&(Task){task, data}, sizeof(Task)));
}

static bool take_up(Artist *artist, Plan *plan, GError **error) {
    if (artist->plan == plan)
        return true;
    if (!artist->renderer)
        artist->renderer = renderer_new(artist->device, artist->rasteriser, error);
    if (!artist->renderer || !renderer_set_scene(artist->renderer, plan->scene, error))
        return false;
    g_clear_pointer(&artist->plan, plan_unref);
    artist->plan = plan_ref(plan);
    return true;
}

bool artist_draw(Artist *artist, Plan *plan, const Frame *frame, GError **error) {
    if (take_up(artist, plan, error) && renderer_draw(artist->renderer, frame, error))
        return true;
    drop_renderer(artist);
    return false;
}
