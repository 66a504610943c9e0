// The times at which a scene's keys may be read, for values that have no end of their own.
#pragma once

#include "load/binding/loader.h"

// For the scene that an effect of this loader's places. It is rounded outwards, so that most
// effects can share a scene.
TimeRange reached_inside(const Loader *holder, const Effect *effect);

// On the frame's clock and the elements', while the scene's frames last.
TimeRange reached_in_frames(const Loader *loader);

// The same, with room before the start and past the end.
TimeRange reached_by_keys(const Loader *loader);

// Whether the field that is being bound is read at the frame's time, and not the elements'.
bool keys_keep_frame_time(const Loader *loader);

// The seconds after which the keys of the field that is being bound repeat, else 0.
double keys_period(const Loader *loader);
