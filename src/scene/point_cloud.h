// Points read from a file, such as a scan.
#pragma once

#include "base/vector.h"

enum { MOST_CLOUD_POINTS = 5000000 };

typedef struct {
    int count;              // at least 1
    const vec3s *positions; // in the file's own units and axes
    const vec3s *colors;    // linear light; NULL if the file has none
} PointCloud;
