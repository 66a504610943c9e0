// The built-in meshes.
#pragma once

#include "load/yaml/document.h"
#include "scene/mesh.h"

// `kind` is MESH_PLANE, MESH_CUBE or MESH_SPHERE.
const Mesh *solid_new(Arena *arena, MeshKind kind);
