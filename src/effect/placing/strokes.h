// The strokes of all a shot's bolts, in the outermost scene's time and space.
#pragma once

#include "effect/placing/copies.h"

// Calls `report` for each stroke that the frame at `time` is the nearest to. `name` is in full.
void strokes_of_frame(Copies *copies, double time,
                      void (*report)(const char *name, const Stroke *stroke, void *context),
                      void *context);
