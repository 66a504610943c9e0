// Where a holdout stands at an instant, and where the camera sees it.
#pragma once

#include "render/meshes/mesh_geometry.h"
#include "render/stage.h"

// From the holdout's own space to the world.
mat4s holdout_matrix(const Scene *scene, const Holdout *holdout, double time);

// The box round a holdout, as one view has it.
typedef struct {
    View view;
    mat4s to_eye; // from a cube that reaches from -1 to 1
} SeenBox;

SeenBox seen_box(const View *view, mat4s to_world, const MeshGeometry *geometry);

// Widens `pixels` (least and greatest, from the picture's centre) to hold the box and its defocus.
void seen_box_enclose(const SeenBox *box, vec2s pixels[2]);

// In pixels: the furthest that an edge in the picture moves sideways between two sightings, and the
// widest defocus of such an edge.
typedef struct {
    float travel, defocus;
} EdgeBlur;

EdgeBlur seen_box_blur(const Scene *scene, const SeenBox *first, const SeenBox *last);
