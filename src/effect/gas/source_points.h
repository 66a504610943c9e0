// Points all over a source whose shape has no formula: a mesh, an image, a path or a cloud.
// There are so many that balls of a cell's radius round them leave no gap.
#pragma once

#include "effect/placing/tree.h"
#include "scene/gas.h"

typedef struct SourcePoints SourcePoints;

static inline bool shape_has_formula(const Shape *shape) {
    return shape->type < SHAPE_MESH;
}

SourcePoints *source_points_new(const EffectNode *node, const Gas *gas, const Shape *shape);
void source_points_free(SourcePoints *points);

// A vec3s for each, in the shape's own space, and in the same order at every time.
GArray *source_points_at(SourcePoints *points, double time);
