// The part of an EmitterSetup that says where particles are born, and when a sweep reaches them.
#pragma once

#include "render/particles/emitter_setup.h"

void set_up_shape(EmitterSetup *setup, LookupTables *tables);

// Call it once the sprite and the lifetimes are known.
void set_up_sweep(EmitterSetup *setup);
