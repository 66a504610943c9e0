// Softens the patterns of light and shadow within each surface of a lattice.
#pragma once

#include "render/light/lattice.h"

// First by a node's width, which hides the nodes'
// stairs. Then as motion and the lens blur the plate.
void lattice_blur(Lattice *lattice, const Spotting *spotting, int threads);
