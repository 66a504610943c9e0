// Random points in a shape, even by length, area or volume. shaders/particles/shapes.glsl does the
// same for particles.
#pragma once

#include <glib.h>

#include "scene/emitter.h"

typedef struct ShapeSampler ShapeSampler;

// Measures a mesh or an image once. The shape must outlive the result, which threads may share.
// Keys are read at time 0.
ShapeSampler *shape_sampler_new(const Shape *shape);
void shape_sampler_free(ShapeSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ShapeSampler, shape_sampler_free)

// A mesh with no area, or an image with no opaque pixel, gives the origin.
vec3s shape_point(const ShapeSampler *sampler, uint32_t key);
