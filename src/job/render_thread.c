#include "job/render_thread.h"

struct RenderThread {
    Device *device;
    Rasteriser rasteriser;
    GThread *handle;
    GAsyncQueue *tasks;
    Renderer *renderer;
    Plan *plan; // keeps the renderer's scene alive
};

typedef struct {
    void (*run)(RenderThread *thread, void *data); // NULL ends the thread
    void *data;
} Task;

static void drop_renderer(RenderThread *thread) {
    g_clear_pointer(&thread->renderer, renderer_free);
    g_clear_pointer(&thread->plan, plan_unref);
}

static void *work(void *data) {
    RenderThread *thread = data;
    for (;;) {
        g_autofree Task *task = g_async_queue_pop(thread->tasks);
        if (!task->run)
            break;
        task->run(thread, task->data);
    }
    drop_renderer(thread);
    return NULL;
}

RenderThread *render_thread_new(Device *device, Rasteriser rasteriser, GAsyncQueue *tasks,
                                GError **error) {
    RenderThread *thread = g_new(RenderThread, 1);
    *thread = (RenderThread){.device = device, .rasteriser = rasteriser, .tasks = tasks};
    g_autoptr(GError) cause = NULL;
    thread->handle = g_thread_try_new("render", work, thread, &cause);
    if (thread->handle)
        return thread;
    error_set(error, STATUS_NO_OPENGL, "cannot start a renderer: %s", cause->message);
    g_free(thread);
    return NULL;
}

void render_threads_free(GPtrArray *threads, GAsyncQueue *tasks) {
    for (guint i = 0; i < threads->len; i++)
        render_threads_assign(tasks, NULL, NULL);
    for (guint i = 0; i < threads->len; i++) {
        g_thread_join(((RenderThread *)threads->pdata[i])->handle);
        g_free(threads->pdata[i]);
    }
    g_ptr_array_unref(threads);
    g_async_queue_unref(tasks);
}

void render_threads_assign(GAsyncQueue *tasks, void (*task)(RenderThread *thread, void *data),
                           void *data) {
    g_async_queue_push(tasks, g_memdup2(&(Task){task, data}, sizeof(Task)));
}

static bool use_plan(RenderThread *thread, Plan *plan, GError **error) {
    if (thread->plan == plan)
        return true;
    if (!thread->renderer)
        thread->renderer = renderer_new(thread->device, thread->rasteriser, error);
    if (!thread->renderer || !renderer_set_scene(thread->renderer, plan->scene, error))
        return false;
    g_clear_pointer(&thread->plan, plan_unref);
    thread->plan = plan_ref(plan);
    return true;
}

bool render_thread_draw(RenderThread *thread, Plan *plan, const Frame *frame, GError **error) {
    if (use_plan(thread, plan, error) && renderer_draw(thread->renderer, frame, error))
        return true;
    drop_renderer(thread);
    return false;
}
