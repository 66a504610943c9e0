// Finds where the camera jumps from one shot to the next.
#pragma once

#include "scene/scene.h"

// The times between which the camera moves without a jump.
typedef struct {
    double begins, ends; // infinite if no cut is near
    double lasts_until;  // where a cut takes a while, the camera stays as it `ends` until then
} Uncut;

// The shot that `time` belongs to, as far as `reach` seconds before and after it.
Uncut uncut_at(const Scene *scene, double time, double reach);
