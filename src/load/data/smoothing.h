// Averages keys over time, however they are spaced.
#pragma once

#include "base/value.h"

// Three running means make a bell whose standard deviation is a quarter of `seconds`. Near the ends
// they narrow, so that the ends and straight lines stay as they are; unless the keys repeat.
void smooth_keys(Key *keys, int count, double seconds, bool repeats);
