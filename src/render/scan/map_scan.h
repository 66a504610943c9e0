// Draws a depth map into the group of samples that a tile is at.
#pragma once

#include "render/meshes/depth_map.h"
#include "render/scan/solid.h"

void map_scan(Tile *tile, const DepthMap *map, const Sample *samples, const Group *group);
