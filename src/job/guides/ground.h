// The plane y = 0 as a grid, at a spacing that suits the view.
#pragma once

#include "job/guides/overlay.h"

void ground_draw(Overlay *overlay);
