// An arc that follows a path: where its threads are at one instant.
#pragma once

#include "effect/lightning/bolt_pen.h"

// The shares of the path's length between which the arc is lit; none if `head` is not past `tail`.
typedef struct {
    double tail, head;
} Written;

Written crawl_written(const Discharge *discharge, double time);

// Whether there is a place at which it strikes. A closed path that is all written has none.
bool crawl_has_head(const Path *path, Written written);

// Fills `knots` with the Knots of all threads, as seen from times[0] to times[1].
void crawl_lay(const Discharge *discharge, const double times[2], GArray *knots);

// Lights along what is written, and at the head.
void crawl_add_lights(const Pen *pen, const Discharge *discharge, double time, float exposure);
