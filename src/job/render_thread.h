// A thread with a renderer of its own, which it keeps from shot to shot.
#pragma once

#include "job/plan.h"

typedef struct RenderThread RenderThread;

RenderThread *render_thread_new(Device *device, Rasteriser rasteriser, GError **error);

// Waits for its tasks.
void render_thread_free(RenderThread *thread);

// Has `task` called on the render thread, after the tasks before it.
void render_thread_assign(RenderThread *thread, void (*task)(RenderThread *thread, void *data),
                          void *data);

// For a task to call. After a failure the next frame gets a fresh renderer.
bool render_thread_draw(RenderThread *thread, Plan *plan, const Frame *frame, GError **error);
