// The built-in meshes.
#pragma once

#include "load/yaml/document.h"
#include "scene/mesh.h"

// `type` is MESH_PLANE, MESH_CUBE or MESH_SPHERE.
const Mesh *primitive_new(Arena *arena, MeshType type);
