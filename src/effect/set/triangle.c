#include "effect/set/triangle.h"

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
