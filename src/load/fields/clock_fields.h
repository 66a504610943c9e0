// What the `time_scale` and `time` of a scene and of an effect share.
#pragma once

#include "load/binding/field.h"
#include "scene/effect.h"

extern const Condition without_time;

void finish_clock(Clock *clock);
