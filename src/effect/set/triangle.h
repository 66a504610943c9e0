// Questions about one triangle. A place on it is three weights, one for each corner.
#pragma once

#include "effect/set/vec3d.h"

static inline Vec3d triangle_blend(const Vec3d corners[3], Vec3d weights) {
    return d3_along(d3_along(corners[0], d3_sub(corners[1], corners[0]), weights.y),
                    d3_sub(corners[2], corners[0]), weights.z);
}

// Twice its area long, on the side from which the corners run counter-clockwise.
static inline Vec3d triangle_normal(const Vec3d corners[3]) {
    return d3_cross(d3_sub(corners[1], corners[0]), d3_sub(corners[2], corners[0]));
}

// The place on it that is nearest to a point.
Vec3d triangle_nearest(const Vec3d corners[3], Vec3d point);

// The share of `travel` after which a line meets it from either side, or INFINITY. No line slips
// between two triangles that share an edge.
double triangle_crossing(const Vec3d corners[3], Vec3d from, Vec3d travel, Vec3d *weights);
