// The optical depth between the sun and each cell of a grid: a deep opacity map.
#pragma once

#include "render/light/grid_frame.h"

typedef enum { BLOCKERS_GAS, BLOCKERS_CLOUDY, BLOCKERS_SOLID } BlockerSort;

static inline BlockerSort blocker_sort(const Blob *blob) {
    return blob->clearance > 0 ? BLOCKERS_SOLID : blob->reach > 0 ? BLOCKERS_CLOUDY : BLOCKERS_GAS;
}

// A surface between a blocker and the sun, which it must not shade.
typedef struct {
    float distance; // INFINITY if there is none
    float slope;    // from facing the sun
} Shelter;

// Adds to each cell the optical depth that a ray of the sun meets within it. `shelters` may be
// NULL.
void sun_depths_add(Voxels *depths, const GridFrame *frame, const GArray *blockers,
                    const Shelter *shelters, BlockerSort sort);

// From those to the depths at the cells' centres, a little blurred.
void sun_depths_sum(Voxels *depths);
