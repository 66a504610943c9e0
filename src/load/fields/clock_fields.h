// What the `time_scale` and `time` of a scene and of an effect share.
#pragma once

#include "load/binding/field.h"
#include "scene/effect.h"

extern const Condition without_time;

#define TIME_SCALE_KEYS_HINT "; for a pace that changes, give keys to `time` in its place"

void finish_clock(Clock *clock);
