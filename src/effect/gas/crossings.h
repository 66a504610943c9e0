// Where a triangle passes through the columns of a grid's cells.
#pragma once

#include "effect/gas/bricks.h"
#include "effect/set/vec3d.h"

// A surface on the border of two cells takes the lower, however it was rounded.
static const double NUDGE = 1.0 / 97;

typedef struct {
    IntQuad first; // the column's first cell within the triangle's bounds
    int along;     // its axis, which is the one that the triangle faces most
    int last;      // its last such cell, along that axis
    double depth;  // of the triangle's plane at the column's centre
    double spread; // how far from that the plane gets within the column
} Crossing;

typedef void CrossingVisitor(const Crossing *crossing, void *context);

// For a grid of so many cells, and one more on each side. The corners are in cells from its lowest
// corner.
void crossings_visit(IntQuad cells, const Vec3d corners[3], CrossingVisitor *visit, void *context);
