// SVG's numbers, lengths and transforms.
#pragma once

#include "load/paths/outline.h"

// Takes (x, y) to (a x + c y + e, b x + d y + f).
typedef struct {
    double a, b, c, d, e, f;
} Affine;

static inline Point affine_apply(Affine m, Point p) {
    return (Point){m.a * p.x + m.c * p.y + m.e, m.b * p.x + m.d * p.y + m.f};
}

// Does `inner` first.
Affine affine_within(Affine outer, Affine inner);

// Skips white space and commas.
const char *svg_skip(const char *text);

// Reads a number, which may touch the next as in "1.5.5-2", and moves past it.
bool svg_read_number(const char **text, double *number);

// In pixels. A percentage is of `whole`. What is not a length, or NULL, gives `otherwise`.
double svg_length(const char *text, double whole, double otherwise);

// Applies a list of transforms, which may be NULL, within `m`.
bool svg_read_transforms(const char *text, Affine *m);

// How a viewBox is fitted into a viewport of `size`, by a preserveAspectRatio that may be NULL.
Affine svg_fit(const double box[4], Point size, const char *preserve);
