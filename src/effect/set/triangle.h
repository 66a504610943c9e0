// Questions about one triangle. A place on it is three weights, one for each corner.
#pragma once

#include <glib.h>

#include "effect/set/vec3d.h"

static inline Vec3d triangle_blend(const Vec3d corners[3], Vec3d weights) {
    return d3_along(d3_along(corners[0], d3_sub(corners[1], corners[0]), weights.y),
                    d3_sub(corners[2], corners[0]), weights.z);
}

// Twice its area long, on the side from which the corners run counter-clockwise.
static inline Vec3d triangle_normal(const Vec3d corners[3]) {
    return d3_cross(d3_sub(corners[1], corners[0]), d3_sub(corners[2], corners[0]));
}

static inline double edge_share(double part, double rest) {
    return part + rest > 0 ? part / (part + rest) : 0;
}

// The place on it that is nearest to a point, by the regions of its corners and edges (Ericson
// 2005).
static inline __attribute__((always_inline)) Vec3d triangle_nearest(const Vec3d corners[3],
                                                                    Vec3d point) {
    Vec3d edges[2] = {d3_sub(corners[1], corners[0]), d3_sub(corners[2], corners[0])};
    // How far the point is beyond each corner, along each of those edges.
    Vec3d offset = d3_sub(point, corners[0]);
    double shared = d3_dot(edges[0], edges[1]);
    double along[2] = {d3_dot(edges[0], offset), d3_dot(edges[1], offset)};
    const double first[3] = {along[0], along[0] - d3_dot(edges[0], edges[0]), along[0] - shared};
    const double second[3] = {along[1], along[1] - shared, along[1] - d3_dot(edges[1], edges[1])};
    if (first[0] <= 0 && second[0] <= 0)
        return (Vec3d){1, 0, 0};
    if (first[1] >= 0 && second[1] <= first[1])
        return (Vec3d){0, 1, 0};
    if (second[2] >= 0 && first[2] <= second[2])
        return (Vec3d){0, 0, 1};
    Vec3d areas = {first[1] * second[2] - first[2] * second[1],
                   first[2] * second[0] - first[0] * second[2],
                   first[0] * second[1] - first[1] * second[0]};
    if (areas.z <= 0 && first[0] >= 0 && first[1] <= 0 && first[0] > first[1]) {
        double share = edge_share(first[0], -first[1]);
        return (Vec3d){1 - share, share, 0};
    }
    if (areas.y <= 0 && second[0] >= 0 && second[2] <= 0 && second[0] > second[2]) {
        double share = edge_share(second[0], -second[2]);
        return (Vec3d){1 - share, 0, share};
    }
    if (areas.x <= 0 && second[1] >= first[1] && first[2] >= second[2]) {
        double share = edge_share(second[1] - first[1], first[2] - second[2]);
        return (Vec3d){0, 1 - share, share};
    }
    areas = (Vec3d){MAX(areas.x, 0), MAX(areas.y, 0), MAX(areas.z, 0)};
    double sum = areas.x + areas.y + areas.z;
    return sum > 0 ? d3_scale(areas, 1 / sum) : (Vec3d){1, 0, 0};
}

// The share of `travel` after which a line meets it from either side, or INFINITY. No line slips
// between two triangles that share an edge.
double triangle_crossing(const Vec3d corners[3], Vec3d from, Vec3d travel, Vec3d *weights);
