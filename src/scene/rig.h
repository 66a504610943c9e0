// The nodes of a glTF or FBX file, and the meshes that they carry and bend. Times are the file's.
#pragma once

#include "scene/mesh.h"
#include "scene/track.h"

enum { NO_NODE = -1 };

// An action in an FBX file from Blender. Each begins at time 0, whatever its first frame was.
typedef struct {
    const char *name;
    double seconds;
    double saved_at; // when it has the pose that the file was exported in; NAN unless just once
} RigAction;

typedef struct {
    const char *name; // may be empty
    int parent;       // or NO_NODE
    CameraJoint joint;
    const CameraTrack *weights; // of its mesh's morph targets
    int weight_count;
    bool has_mesh, is_skinned;
    const RigAction *action; // that moves it, or NULL
} RigNode;

typedef struct {
    const RigNode *nodes;
    int node_count;
    mat4s root;            // into metres with Y up
    const char *contested; // the name of a node that several takes move, or NULL
    TrackSpan motion;      // of all its nodes and weights
} Rig;

typedef struct {
    int node;
    mat4s from_mesh; // into the node's space
} Bone;

typedef struct {
    uint32_t bone;
    float weight; // a vertex's add up to 1
} BonePull;

typedef struct {
    uint32_t vertex;
    vec3s shift;
} MorphShift;

typedef struct {
    const CameraTrack *weight;
    const MorphShift *shifts;
    int shift_count;
} Morph;

// A mesh that stands still, that one node carries, or that morphs and bones bend.
typedef struct {
    const Mesh *mesh;
    int node; // that carries it whole, or NO_NODE
    // Three for each triangle, in place of the mesh's own, since faces share its vertices across
    // sharp edges too. Zeros where the file has none; NULL for a whole shape.
    const vec3s *normals;

    // These are for a mesh that bends.
    const Bone *bones;
    const Morph *morphs;
    int bone_count, morph_count;
    const BonePull *pulls;
    const uint32_t *first_pulls; // of each vertex, and then the end
} RigPart;

// From a node's space to the file's.
mat4s rig_place(const Rig *rig, int node, double time);

// Widens a span to when its own joint or weights change.
void span_include_node(TrackSpan *span, const RigNode *node);

// When a node, or any above it, moves.
TrackSpan rig_node_motion(const Rig *rig, int node);

// Whether the node's own mesh may ever change its place or shape.
bool rig_moves_mesh(const Rig *rig, int node);
bool rig_moves_any_mesh(const Rig *rig);

// Writes where every `step`th vertex of a part that bends is, in the file's space. `places` needs
// room for all of them, and each goes to its own index.
void rig_bend(const Rig *rig, const RigPart *part, double time, int step, vec4s *places);
