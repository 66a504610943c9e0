// Where a holdout stands at an instant, and where the camera sees it.
#pragma once

#include "render/meshes/mesh_geometry.h"
#include "render/meshes/sample.h"
#include "render/meshes/surfaces.h"

// From the holdout's own space to the world.
mat4s holdout_matrix(const Scene *scene, const Holdout *holdout, double time);

MeshGeometry *holdout_geometry(Geometries *geometries, const Holdout *holdout);

// The share of its depth by which a holdout gives way to a mesh that lies on it.
static const float HOLDOUT_HAIR = 2e-5F;

typedef struct {
    MeshGeometry *geometry;
    BlockRange blocks;          // that it may touch
    float room;                 // its size
    mat4s to_eye[MOST_SAMPLES]; // of the stage's middle view
} PlacedHoldout;

// Completes one that has its geometry.
void holdout_place(PlacedHoldout *placed, const Stage *stage, const Holdout *holdout,
                   const Sample *samples, int count);

// The box round a holdout, as one view has it.
typedef struct {
    View view;
    mat4s to_eye; // from a cube that reaches from -1 to 1
} SeenBox;

SeenBox seen_box(const View *view, mat4s to_world, const MeshGeometry *geometry);

// In pixels: the furthest that an edge in the picture moves sideways between two sightings, and the
// widest defocus of such an edge.
typedef struct {
    float travel, defocus;
} EdgeBlur;

EdgeBlur seen_box_blur(const Scene *scene, const SeenBox *first, const SeenBox *last);
