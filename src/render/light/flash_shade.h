// How much of the thrown light the set lets through to each cell of a coarse grid.
#pragma once

#include "effect/lights.h"
#include "render/light/grid_frame.h"
#include "scene/view.h"

typedef struct SetRays SetRays;

// All is in eye space.
typedef struct {
    const SetRays *set; // NULL where it blocks nothing
    const View *view;
    const FlashLight *lights;
    guint light_count;
} FlashScene;

typedef struct {
    GridAxis axes[3];
    mat4s to_eye;       // it scales all ways alike
    const bool *wanted; // for each cell; NULL for all
} FlashGrid;

// The shares of red, green and blue. The caller frees the values.
Voxels flash_shade_of(const FlashScene *scene, const FlashGrid *grid);
