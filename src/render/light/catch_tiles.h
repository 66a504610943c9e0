// Gives caught light the holdouts' own edges. The set is scanned with the samples that hide the
// effect, and wherever it is not one even surface, each sample takes the nodes that lie on its own.
#pragma once

#include "render/light/lattice.h"
#include "render/meshes/sampling.h"

void catch_tiles_fill(CaughtTile *tiles, const Lattice *lattice, const Spotting *spotting,
                      const Sampling *sampling, int threads);
