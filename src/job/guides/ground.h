// The plane y = 0 as a grid, at a spacing that suits the view. If it is edge-on, an upright plane
// is drawn in its place.
#pragma once

#include "job/guides/overlay.h"

void ground_draw(Overlay *overlay);
