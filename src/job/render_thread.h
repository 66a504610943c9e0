// A thread with a renderer of its own, which it keeps from shot to shot.
#pragma once

#include "job/plan.h"

typedef struct RenderThread RenderThread;

// Any thread of those that share a queue of `tasks` takes the next one.
RenderThread *render_thread_new(Device *device, Rasteriser rasteriser, GAsyncQueue *tasks,
                                GError **error);

// Waits for the tasks, and frees the threads, their array and their queue.
void render_threads_free(GPtrArray *threads, GAsyncQueue *tasks);

void render_threads_assign(GAsyncQueue *tasks, void (*task)(RenderThread *thread, void *data),
                           void *data);

// For a task to call. After a failure the next frame gets a fresh renderer.
bool render_thread_draw(RenderThread *thread, Plan *plan, const Frame *frame, GError **error);
