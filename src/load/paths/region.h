// Unions, cuts and intersections of filled outlines, by the Clipper library.
#pragma once

#include <stdint.h>

#include "load/paths/outline.h"

typedef enum {
    REGION_NONZERO,   // what the outline fills by this rule
    REGION_EVEN_ODD,  // likewise
    REGION_WITHIN,    // what it fills inside the other
    REGION_WITHOUT,   // what it fills outside the other
    REGION_LINES_IN,  // its lines, unfilled, inside the other
    REGION_LINES_OUT, // likewise outside
} RegionOperation;

// A filled result has closed lines that do not cross, with the inside on their left. They start
// and follow each other as the outline's did. `other` is NULL for the first two operations.
// Returns NULL if Clipper gives up. Call it through region_make(), which keeps to the limits.
Outline *region_clip(const Outline *outline, RegionOperation operation, const Outline *other);

// The work done for one path so far. After the first error, every result is empty.
typedef struct {
    int64_t steps, crossings;
    GError *error;
} RegionWork;

Outline *region_make(RegionWork *work, const Outline *outline, RegionOperation operation,
                     const Outline *other);

// Hands over the error, if there was one.
bool region_work_check(RegionWork *work, GError **error);

// The three Points of each triangle, counter-clockwise, for a filled result.
GArray *region_triangulate(const Outline *region);
