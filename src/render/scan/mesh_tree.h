// A mesh as a tree of boxes whose leaves are patches of triangles, so that a tile of the canvas
// meets only those that may show in it.
#pragma once

#include <glib.h>

#include "scene/mesh.h"

enum { MOST_PATCH_TRIANGLES = 80, MOST_PATCH_POINTS = 3 * MOST_PATCH_TRIANGLES };

typedef struct {
    uint32_t vertices[3]; // in the mesh
    uint8_t points[3];    // in the patch, where vertices at one place are one point
    bool is_flat;         // its vertices have one normal
} PatchTriangle;

// A node's children follow it.
typedef struct {
    vec3s centre, extent;
    int after; // the next node that is not inside it
    int first_triangle, triangle_count, first_point, point_count; // none but in a leaf
    // 1 if the leaf is part of closed shells that are wound counter-clockwise, -1 if clockwise, and
    // 0 if its backs may show from outside.
    float winding;
} TreeNode;

typedef struct {
    const Mesh *mesh;
    GArray *nodes, *points; // of TreeNode and vec3s
    PatchTriangle *triangles;
    GArray *point_vertices; // if the mesh bends, each point is one vertex: its index
} MeshTree;

MeshTree *mesh_tree_new(const Mesh *mesh);
void mesh_tree_free(MeshTree *tree);

// A copy of the nodes of a mesh that bends, whose boxes hold some poses of all its vertices.
TreeNode *mesh_tree_refit(const MeshTree *tree, const vec4s *poses, int pose_count);
