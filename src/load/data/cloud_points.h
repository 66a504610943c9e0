// The points of a cloud while its file is read.
#pragma once

#include "load/yaml/document.h"
#include "scene/point_cloud.h"

enum { PLACE_NUMBERS = 3, POINT_NUMBERS = 6 };

typedef struct {
    GArray *positions, *colors; // of vec3s; the colours are as the file stores them
    bool has_colors;
    float white; // the level that stands for it, or 0 if only the levels themselves can tell
} CloudPoints;

// The names of x, y, z, red, green and blue, in that order; each list ends with NULL.
extern const char *const cloud_number_names[POINT_NUMBERS][4];

// A point whose place is NaN, as a scanner writes where it saw nothing, is left out. A colour that
// is NaN is white.
bool cloud_points_add(CloudPoints *points, const double numbers[POINT_NUMBERS], GError **error);

// Takes the points over.
const PointCloud *cloud_points_finish(CloudPoints *points, Arena *arena);
