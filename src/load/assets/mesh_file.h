// Reads the triangles of any format that assimp knows.
#pragma once

#include "load/binding/loader.h"

// All of the file's objects as one mesh, each where the file places it.
const Mesh *mesh_file_read(Loader *loader, const AssetFile *file, GError **error);
