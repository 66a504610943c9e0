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

typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } Cap;
typedef enum { JOIN_MITER, JOIN_ROUND, JOIN_BEVEL } Join;

typedef struct {
    double width, miter_limit;
    Cap cap;
    Join join;
} Nib;

// What a nib covers along the lines. Call it through region_of_stroke().
Outline *region_offset(const Outline *lines, Nib nib);

// The work done for one path so far. After the first error, every result is empty.
typedef struct {
    int64_t steps, crossings;
    GError *error;
} RegionWork;

Outline *region_make(RegionWork *work, const Outline *outline, RegionOperation operation,
                     const Outline *other);

Outline *region_of_stroke(RegionWork *work, const Outline *lines, Nib nib);

// Counts the crossings so far as steps, for work that meets the same ones again and again.
void region_work_settle(RegionWork *work);

// Hands over the error, if there was one.
bool region_work_check(RegionWork *work, GError **error);

// The three Points of each triangle, counter-clockwise, for a filled result.
GArray *region_triangulate(const Outline *region);
