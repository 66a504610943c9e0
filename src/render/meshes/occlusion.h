// Finds the opaque instances that what is already drawn hides entirely. A software driver spends
// fifty times as long on a hidden cube's triangles as this spends on leaving it out.
#pragma once

#include "render/meshes/instances.h"
#include "render/meshes/sample.h"

// Returns the Instances that may show.
GArray *occlusion_keep_visible(const Canvas *canvas, const Texture *depth, DepthRule rule,
                               const Instance *instances, int count);
