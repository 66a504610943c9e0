// The scene's holdouts and depth maps together. They hide what is behind them, whatever its order.
#pragma once

#include "render/meshes/targets.h"
#include "render/scan/scanner.h"

typedef struct {
    Gpu *gpu;
    const Stage *stage;
    Targets *targets;
    Scanner *scanner; // draws in place of OpenGL, unless it is NULL
    Samplings samplings;
    int samples;        // that the holdouts need in this slice
    Surfaces surfaces;  // one layer, or none
    bool is_drawn;      // for this slice
    GArray *drawn_from; // the matrices, and the times of poses, that `surfaces` was drawn with
} Set;

void set_init(Set *set, Gpu *gpu, const Stage *stage, Targets *targets, Scanner *scanner);
void set_clear(Set *set);

// Sprites and the set are each blurred before one hides the other, which is wrong where the camera
// carries both far. This is how many slices of a frame keep that from showing.
int set_slices(Set *set, const Shutter *shutter);

// Makes a depth map a part of the set, or with NULL takes it away. It must live until then.
void set_use_map(Set *set, MapRole role, DepthMap *map);

// Call it after the stage has begun a slice.
void set_begin(Set *set);

// Brings `surfaces` up to date, or with a scanner makes them ready for surfaces_require.
void set_draw(Set *set);

// Draws the holdouts into a sample of the meshes, a hair further away than they are.
void set_hide_meshes(Set *set, const Sample *sample);
