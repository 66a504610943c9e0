// Reads the triangles of any format that assimp knows.
#pragma once

#include "load/yaml/document.h"
#include "scene/mesh.h"

// All of the file's objects as one mesh, each where the file places it.
const Mesh *mesh_file_read(Arena *arena, const char *path, GError **error);
