#include "effect/set/triangle.h"

static double share_of(double part, double rest) {
    return part + rest > 0 ? part / (part + rest) : 0;
}

// By the regions of its corners and edges (Ericson 2005).
Vec3d triangle_nearest(const Vec3d corners[3], Vec3d point) {
    Vec3d edges[2] = {d3_sub(corners[1], corners[0]), d3_sub(corners[2], corners[0])};
    // How far the point is beyond each corner, along each of those edges.
    double first[3];
    double second[3];
    for (int i = 0; i < 3; i++) {
        first[i] = d3_dot(edges[0], d3_sub(point, corners[i]));
        second[i] = d3_dot(edges[1], d3_sub(point, corners[i]));
    }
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
        double share = share_of(first[0], -first[1]);
        return (Vec3d){1 - share, share, 0};
    }
    if (areas.y <= 0 && second[0] >= 0 && second[2] <= 0 && second[0] > second[2]) {
        double share = share_of(second[0], -second[2]);
        return (Vec3d){1 - share, 0, share};
    }
    if (areas.x <= 0 && second[1] >= first[1] && first[2] >= second[2]) {
        double share = share_of(second[1] - first[1], first[2] - second[2]);
        return (Vec3d){0, 1 - share, share};
    }
    areas = (Vec3d){fmax(areas.x, 0), fmax(areas.y, 0), fmax(areas.z, 0)};
    double sum = areas.x + areas.y + areas.z;
    return sum > 0 ? d3_scale(areas, 1 / sum) : (Vec3d){1, 0, 0};
}

// An edge's volume is the exact opposite of the one that its other triangle finds.
double triangle_crossing(const Vec3d corners[3], Vec3d from, Vec3d travel, Vec3d *weights) {
    Vec3d a = d3_sub(corners[0], from);
    Vec3d b = d3_sub(corners[1], from);
    Vec3d c = d3_sub(corners[2], from);
    Vec3d volumes = {d3_dot(travel, d3_cross(b, c)), d3_dot(travel, d3_cross(c, a)),
                     d3_dot(travel, d3_cross(a, b))};
    double sum = volumes.x + volumes.y + volumes.z;
    bool has_negative = volumes.x < 0 || volumes.y < 0 || volumes.z < 0;
    if (sum == 0 || (has_negative && (volumes.x > 0 || volumes.y > 0 || volumes.z > 0)))
        return INFINITY;
    *weights = d3_scale(volumes, 1 / sum);
    double share =
        d3_dot(triangle_blend((Vec3d[]){a, b, c}, *weights), travel) / d3_dot(travel, travel);
    return share >= 0 ? share : INFINITY;
}
