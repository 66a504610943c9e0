// Evaluates an emitter's live particles into records and, for a mesh, instances.
#pragma once

#include "render/meshes/instances.h"
#include "render/particles/spawner.h"
#include "render/raster/records.h"

// `emitter_feeds` comes from feeds_of; `show` is a SHOW_ constant.
void particles_evaluate(Feeds *feeds, const Emitter *emitter, GPtrArray *emitter_feeds, int show,
                        Records *records, Solids *solids);
