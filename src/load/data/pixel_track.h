// Takes a track in the picture out into the world, through the scene's camera.
#pragma once

#include "load/data/table_settings.h"

// `track` has pixels in x and y. The keys are straight, and close enough to follow a camera that
// moves. Returns NULL after reporting a mistake.
Key *pixel_track_place(Block *settings, const Value *track, int *count);
