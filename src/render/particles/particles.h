// Evaluates an emitter's live particles into records and, for a mesh, instances.
#pragma once

#include "render/meshes/instances.h"
#include "render/particles/spawner.h"
#include "render/raster/records.h"

// `spawners` comes from spawners_of; `show` is a SHOW_ constant.
void particles_evaluate(Spawning *spawning, const Emitter *emitter, GPtrArray *spawners, int show,
                        Records *records, Instances *solids);
