// Works out what the holdouts with `catch` take, slice by slice.
#pragma once

#include "render/light/caught_pixels.h"
#include "render/meshes/set.h"

typedef struct Catcher Catcher;

// NULL if no holdout catches.
Catcher *catcher_new(const Scene *scene);
void catcher_free(Catcher *catcher);

// Call it for each of a frame's slices in turn, once the set has begun that.
void catcher_add_slice(Catcher *catcher, Set *set, int slice, int slice_count, int threads);

// NULL for NULL.
const CaughtPixels *catcher_pixels(const Catcher *catcher);
