// Measures how two pictures of one size differ. Distances are in 8-bit sRGB levels: white is 255.
#pragma once

#include "image/image.h"

typedef struct {
    double pixel; // a pixel that is further off than this differs
    int spots;
    double edges, patch, light;
} Tolerance;

extern const Tolerance default_tolerance;

typedef struct {
    int content;   // pixels that hold some of the effect in either picture
    float largest; // the distance of the pixel that is furthest off
    int x, y;      // where that is

    // Each is held against the field of the same name in a Tolerance.
    int spots;    // differing pixels that a moved edge does not explain
    double edges; // the other differing pixels, as a percentage of `content`
    double patch; // the largest mean shift of a block of pixels
    double light; // the mean relative change of the effect's pixels, as a percentage
} Difference;

Difference difference_measure(const Image *expected, const Image *actual, double pixel_tolerance);

// Says what is past the tolerance; NULL if nothing is.
char *difference_complaint(const Difference *difference, const Tolerance *tolerance);

// The expected picture in dim grey, with blue where the two differ a little and red to yellow
// where they differ by more than the tolerance.
bool difference_heat_map(const Image *expected, const Image *actual, double pixel_tolerance,
                         Image *map, GError **error);
