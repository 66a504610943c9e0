#include "job/render_thread.h"

struct RenderThread {
    Device *device;
    Rasteriser rasteriser;
    GThread *thread;
    GAsyncQueue *tasks;
    Renderer *renderer;
    Plan *plan; // keeps the renderer's scene alive
};

typedef struct {
    void (*run)(RenderThread *render_thread, void *data); // NULL ends the thread
    void *data;
} Task;

static void drop_renderer(RenderThread *render_thread) {
    g_clear_pointer(&render_thread->renderer, renderer_free);
    g_clear_pointer(&render_thread->plan, plan_unref);
}

static void *work(void *data) {
    RenderThread *render_thread = data;
    for (;;) {
        g_autofree Task *task = g_async_queue_pop(render_thread->tasks);
        if (!task->run)
            break;
        task->run(render_thread, task->data);
    }
    drop_renderer(render_thread);
    return NULL;
}

RenderThread *render_thread_new(Device *device, Rasteriser rasteriser, GError **error) {
    RenderThread *render_thread = g_new(RenderThread, 1);
    *render_thread =
        (RenderThread){.device = device, .rasteriser = rasteriser, .tasks = g_async_queue_new()};
    g_autoptr(GError) cause = NULL;
    render_thread->thread = g_thread_try_new("render", work, render_thread, &cause);
    if (render_thread->thread)
        return render_thread;
    error_set(error, STATUS_NO_OPENGL, "cannot start a renderer: %s", cause->message);
    render_thread_free(render_thread);
    return NULL;
}

void render_thread_free(RenderThread *render_thread) {
    if (render_thread->thread) {
        render_thread_assign(render_thread, NULL, NULL);
        g_thread_join(render_thread->thread);
    }
    g_async_queue_unref(render_thread->tasks);
    g_free(render_thread);
}

void render_thread_assign(RenderThread *render_thread,
                          void (*task)(RenderThread *render_thread, void *data), void *data) {
    g_async_queue_push(render_thread->tasks, g_memdup2(&(Task){task, data}, sizeof(Task)));
}

static bool take_up(RenderThread *render_thread, Plan *plan, GError **error) {
    if (render_thread->plan == plan)
        return true;
    if (!render_thread->renderer)
        render_thread->renderer =
            renderer_new(render_thread->device, render_thread->rasteriser, error);
    if (!render_thread->renderer ||
        !renderer_set_scene(render_thread->renderer, plan->scene, error))
        return false;
    g_clear_pointer(&render_thread->plan, plan_unref);
    render_thread->plan = plan_ref(plan);
    return true;
}

bool render_thread_draw(RenderThread *render_thread, Plan *plan, const Frame *frame,
                        GError **error) {
    if (take_up(render_thread, plan, error) && renderer_draw(render_thread->renderer, frame, error))
        return true;
    drop_renderer(render_thread);
    return false;
}
