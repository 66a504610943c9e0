// Particles read their emitter's values at birth, so data that drives a single burst goes unseen.
#pragma once

#include "load/binding/block.h"

// For the block of a finished emitter.
void warn_if_data_is_read_once(Block *block);
