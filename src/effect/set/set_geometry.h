// What never changes about the set: its parts, and a tree of each part's triangles. It is
// read-only, so threads share it. set_pose.h places it at a time.
#pragma once

#include "effect/set/box_tree.h"
#include "effect/set/mesh_shells.h"
#include "scene/scene.h"

// A mesh in its own space. Parts that have the same mesh share one.
typedef struct {
    const Mesh *mesh;
    vec3s (*corners)[3]; // of each triangle, so that a search finds them in one place
    BoxTree tree;
    MeshShells shells;
    Box *shell_boxes; // by a shell's root
} SetMesh;

typedef struct {
    const Holdout *holdout;
    int holdout_number; // in the scene
    const RigPart *rig_part;
    const SetMesh *shape;
    TrackSpan motion; // when it may move, on the frame's clock
} SetPart;

typedef struct SetLayer SetLayer;

typedef struct {
    const Scene *scene;
    SetPart *parts; // those that never move come first
    int part_count, still_count;
    TrackSpan motion; // of them all
    GHashTable *meshes;
    SetLayer *still;
    int users;
} SetGeometry;

// Of the outermost scene. All who hold one for the same scene get the same, which is built once.
const SetGeometry *set_geometry_acquire(const Scene *scene);
void set_geometry_release(const SetGeometry *geometry);

static inline bool set_geometry_moves(const SetGeometry *geometry) {
    return geometry->still_count < geometry->part_count;
}

// Whether anything may move between two times of the frame's clock.
bool set_geometry_moves_during(const SetGeometry *geometry, double from, double to);
