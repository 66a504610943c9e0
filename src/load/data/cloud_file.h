// Reads a point cloud from a PLY file, an OBJ file or a table.
#pragma once

#include "load/binding/loader.h"
#include "scene/point_cloud.h"

const PointCloud *cloud_file_read(Arena *arena, const AssetFile *file, GError **error);
