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

// Of a shape that is a surface, or else 0.
double shape_area(const ShapeSampler *sampler);

// A mesh with no area, or an image with no opaque pixel, gives the origin.
// Of a cloud it is point `number`, in the order of cloud_index.
vec3s shape_point(const ShapeSampler *sampler, uint32_t key, uint32_t number);

// Which point of a cloud is dealt as this number. Each comes once before any comes again, and the
// first few already lie all over the file.
int cloud_index(const PointCloud *cloud, uint32_t number);
