// A thread with a renderer of its own, which it keeps from shot to shot.
#pragma once

#include "job/plan.h"

typedef struct Artist Artist;

Artist *artist_new(Device *device, Rasteriser rasteriser, GError **error);

// Waits for its tasks.
void artist_free(Artist *artist);

// Has `task` called on the artist's thread, after the tasks before it.
void artist_assign(Artist *artist, void (*task)(Artist *artist, void *data), void *data);

// For a task to call. After a failure the next frame gets a fresh renderer.
bool artist_draw(Artist *artist, Plan *plan, const Frame *frame, GError **error);
