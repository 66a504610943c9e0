// Finds the opaque instances that what is already drawn hides entirely. A software driver spends
// fifty times as long on a hidden cube's triangles as this spends on leaving it out.
#pragma once

#include "render/meshes/instances.h"

// Returns the Instances that may show. `nearness_from_depth` is a factor and an offset.
GArray *occlusion_keep_visible(const Canvas *canvas, const Texture *depth,
                               vec2s nearness_from_depth, const Instance *instances, int count);
