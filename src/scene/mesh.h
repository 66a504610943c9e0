// Triangle meshes, built in or read from a file.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vector.h"

typedef struct {
    vec3s position, normal;
} MeshVertex;

// Triangles are counter-clockwise seen from outside.
typedef struct {
    int vertex_count, triangle_count;
    const MeshVertex *vertices;
    const uint32_t (*triangles)[3];
    bool bends;       // it is part of a rig, and these are only its vertices at rest
    bool is_animated; // its file has keys, for it or for anything else
} Mesh;

typedef enum { MESH_NONE, MESH_PLANE, MESH_CUBE, MESH_SPHERE, MESH_FILE } MeshType;

// The built-in ones are centred and 1 across; the plane lies in XY and faces +Z.
typedef struct {
    MeshType type;
    const Mesh *mesh; // in the file's own units; NULL for MESH_NONE
} MeshChoice;
