// A mesh, its measures, and the forms of it that are made when they are first drawn.
#pragma once

#include "gpu/buffer.h"
#include "render/meshes/simplify.h"
#include "render/scan/mesh_tree.h"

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

// For meshes/meshes.vert.
typedef struct {
    Buffer vertices, indices;
    int vertex_count, index_count; // of one copy
    int copies;                    // in `indices`
} MeshBuffers;

// Each has twice as many cells across as the one before.
enum { DETAIL_LEVELS = 7 };

typedef struct MeshGeometry MeshGeometry;

typedef struct {
    bool is_made;
    Simplified simplified;
    MeshGeometry *geometry;     // NULL if it saves little or changes the mesh's area
    float most_pixels_per_unit; // for which it looks like the mesh
} DetailLevel;

struct MeshGeometry {
    MeshChoice choice;
    MeshMeasures measures;
    MeshBuffers buffers;
    MeshTree *tree;
    DetailLevel levels[DETAIL_LEVELS];
};

const MeshBuffers *mesh_geometry_buffers(Gpu *gpu, MeshGeometry *geometry);
const MeshTree *mesh_geometry_tree(MeshGeometry *geometry);

// The coarsest level that looks like the mesh at this size; DETAIL_LEVELS is the mesh itself.
int mesh_geometry_level_for(MeshGeometry *geometry, float pixels_per_unit);
MeshGeometry *mesh_geometry_at(MeshGeometry *geometry, int level);

// Holds each mesh's MeshGeometry once.
typedef GHashTable Geometries;

Geometries *geometries_new(void);
MeshGeometry *geometries_find(Geometries *geometries, const MeshChoice *choice);
