// Gathers a drawing's fills and strokes, from back to front, into the lines and the inside
// that the eye sees.
#pragma once

#include "load/paths/inks.h"

typedef struct {
    RegionWork work;
    double page_area;    // 0 if there is no page
    Outline *background; // the first fill, if it covers the page
    vec3s background_color;
    Outline *lines;
    Inks inks;
    Outline *run; // the last fills of one paint, not yet merged
    const char *run_paint;
} Painting;

Painting painting_new(void);
void painting_clear(Painting *painting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Painting, painting_clear)

// `paint` must outlive the painting. `clip` is a region, or NULL.
typedef struct {
    const char *paint; // NULL if it is not filled
    RegionOperation rule;
    vec3s color;
    const Outline *stroke; // all that it covers; NULL if it is not stroked
    vec3s stroke_color;
    const Outline *clip;
} Brushwork;

void painting_add(Painting *painting, const Outline *shape, Brushwork brushwork);

void painting_finish(Painting *painting, Figure *figure);
