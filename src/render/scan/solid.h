// A mesh particle or a holdout, as the four samples of a group see it.
#pragma once

#include "render/meshes/holdout.h"
#include "render/meshes/instances.h"
#include "render/scan/mesh_tree.h"
#include "render/scan/tile.h"

// To a pixel's place (x / w, y / w), with samples at whole numbers, and to nearness / w.
typedef struct {
    Linear x, y, w, nearness;
} ToPixels;

// With fewer than four samples, lanes repeat them.
typedef struct {
    int samples[LANES];
    Floats moment;
    ToPixels to_canvas; // from the eye space of the stage's middle view
    Triple viewer;      // as in Sample
    Floats viewer_is_point;
} Group;

Group group_of(const Stage *stage, const Sample *samples, int count, int index);

typedef enum { SOLID_SET, SOLID_HOLDOUT, SOLID_OPAQUE, SOLID_TRANSLUCENT } SolidRole;

typedef struct {
    const Stage *stage;
    const Group *group;
    SolidRole role; // SOLID_HOLDOUT is a part of the set that is drawn in front of meshes
    const MeshTree *tree;
    const TreeNode *nodes;     // the tree's, or for a mesh that bends ones that fit its poses
    const vec4s *poses[LANES]; // its vertices in each lane; the first is NULL unless it bends
    Flags present;
    Linear to_eye[3];
    float room;    // its size
    float winding; // 1 or -1 if only the faces that are wound so show, as in TreeNode; else 0
    // These are for meshes only.
    const Material *material;
    const Instance *instance;
    vec4s color;
} Solid;

// Each completes a Solid that has its stage and group.
void solid_pose_instance(Solid *solid, const Material *material, const Instance *instance);
void solid_pose_holdout(Solid *solid, const PlacedHoldout *holdout, SolidRole role);

// From the mesh's own space to a tile.
ToPixels solid_projection(const Solid *solid, const Tile *tile);
