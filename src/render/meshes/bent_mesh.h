// A skinned or morphed part of a holdout, in the poses that some samples see.
#pragma once

#include "effect/set/holdout_place.h"
#include "render/meshes/mesh_geometry.h"
#include "render/meshes/sample.h"

// Motion has no more samples than this; further ones, for defocus, share poses.
enum { MOST_POSES = 16 };

typedef struct {
    int pose_count, vertex_count;
    double times[MOST_POSES]; // the file's; the poses depend on nothing else
    vec4s *places;            // pose after pose
    vec3s bounds[2];          // of them all
    // Each is made when it is first drawn with.
    TreeNode *nodes;
    Buffer buffer;
} BentMesh;

BentMesh *bent_mesh_new(const Stage *stage, const Holdout *holdout, const RigPart *part,
                        int sample_count);
void bent_mesh_free(BentMesh *bent);

// The index in `places` at which the pose for a moment begins.
static inline int bent_mesh_first(const BentMesh *bent, float moment) {
    return (int)(moment * (float)bent->pose_count) * bent->vertex_count;
}

// The nodes of the part's tree, with boxes that hold every pose.
const TreeNode *bent_mesh_nodes(BentMesh *bent, const MeshTree *tree);
const Buffer *bent_mesh_buffer(Gpu *gpu, BentMesh *bent);

// A box round a few hundred of the part's vertices, which may miss others.
void bent_rough_bounds(const Rig *rig, const RigPart *part, double file_time, vec3s bounds[2]);
