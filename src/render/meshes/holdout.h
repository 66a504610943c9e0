// Where a holdout stands at an instant, and where the camera sees it.
#pragma once

#include "render/meshes/bent_mesh.h"
#include "render/meshes/surfaces.h"

MeshGeometry *holdout_geometry(Geometries *geometries, const RigPart *part);

// The share of its depth by which a holdout gives way to a mesh that lies on it.
static const float HOLDOUT_HAIR = 2e-5F;

// One part of a holdout.
typedef struct {
    MeshGeometry *geometry;
    BentMesh *bent;             // NULL unless it bends; the owner frees it
    BlockRange blocks;          // that it may touch
    float room;                 // its size
    mat4s to_eye[MOST_SAMPLES]; // of the stage's middle view
} PlacedHoldout;

// Completes one that has its geometry.
void holdout_place(PlacedHoldout *placed, const Stage *stage, const Holdout *holdout,
                   const RigPart *part, const Sample *samples, int count);

// The box round a holdout, as one view has it.
typedef struct {
    View view;
    mat4s to_eye; // from a cube that reaches from -1 to 1
} SeenBox;

// From such a cube to the world. For a part that bends it is only a guess.
mat4s holdout_rough_box(Geometries *geometries, const Scene *scene, const Holdout *holdout,
                        const RigPart *part, double time);

SeenBox seen_box(const View *view, mat4s box_to_world);

// In pixels: the furthest that an edge in the picture moves sideways between two sightings, and the
// widest defocus of such an edge.
typedef struct {
    float travel, defocus;
} EdgeBlur;

EdgeBlur seen_box_blur(const Scene *scene, const SeenBox *first, const SeenBox *last);
