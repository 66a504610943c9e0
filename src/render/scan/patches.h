// Walks a solid's tree, and draws the patches that are in a tile and not yet hidden.
#pragma once

#include "render/scan/solid.h"

void patches_draw(Tile *tile, const Solid *solid);
