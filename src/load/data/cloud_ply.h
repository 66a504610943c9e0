// The vertices of a PLY file. assimp is of no use here: it misreads a binary file whose data begin
// with a line feed, and does not notice one that is cut short.
#pragma once

#include "load/binding/loader.h"
#include "load/data/cloud_points.h"

bool cloud_ply_read(const AssetFile *file, CloudPoints *points, GError **error);
