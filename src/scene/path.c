#include "scene/path.h"

#include "base/curve.h"

vec3s contour_point(const Path *path, const Contour *contour, double distance) {
    const double *distances = path->distances + contour->first;
    const vec3s *points = path->points + contour->first;
    int i = last_at_most(distances, sizeof *distances, contour->count - 1, distance);
    double length = distances[i + 1] - distances[i];
    double share = length > 0 ? (distance - distances[i]) / length : 1;
    return glms_vec3_lerp(points[i], points[i + 1], (float)fmin(fmax(share, 0), 1));
}

vec3s path_point(const Path *path, double share) {
    return contour_point(path, &(Contour){.count = path->point_count}, share * path->length);
}
