// Loads the scene that an entry under `effects:` places. Equal entries share one.
#pragma once

#include "load/binding/block.h"

// For the block of an Effect with a `file` or a `preset`. Returns NULL after a mistake.
const Scene *inner_scene_load(Block *block);

// What brings the scene of a loaded effect in, for the notes on a mistake that is found later.
Inclusion inner_scene_inclusion(Loader *loader, const Effect *effect, const Inclusion *outer);
