// The optical depth between the sun and each cell of a grid: a deep opacity map.
#pragma once

#include "render/light/grid_frame.h"

typedef enum { BLOCKERS_CLOUDY, BLOCKERS_SOLID } BlockerSort;

// Adds to each cell the optical depth that a ray of the sun meets within it.
void sun_depths_add(Voxels *depths, const GridFrame *frame, const GArray *blockers,
                    BlockerSort sort);

// From those to the depths at the cells' centres, a little blurred.
void sun_depths_sum(Voxels *depths);
