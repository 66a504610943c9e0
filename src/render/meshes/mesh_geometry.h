// A mesh made ready for meshes/meshes.vert.
#pragma once

#include "gpu/buffer.h"
#include "scene/mesh.h"

// Its normal, as long as its area.
vec3s mesh_area_vector(const Mesh *mesh, int triangle);

typedef struct {
    float reach;  // of its farthest vertex
    vec3s extent; // the same along each axis
    vec3s areas;  // its surface, shared among the axes that it faces
    bool closed;
    bool inside_out; // closed, and wound the wrong way
} MeshMeasures;

MeshMeasures mesh_measure(const MeshChoice *choice);

typedef struct {
    MeshType type;
    MeshMeasures measures;
    Buffer vertices, indices;
    int vertex_count, index_count; // of one copy
    int copies;                    // in `indices`
} MeshGeometry;

// Holds each mesh's MeshGeometry once.
typedef GHashTable Geometries;

Geometries *geometries_new(void);
const MeshGeometry *geometries_find(Gpu *gpu, Geometries *geometries, const MeshChoice *choice);
