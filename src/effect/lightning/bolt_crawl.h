// An arc that follows a path: where its threads are at one instant.
#pragma once

#include "effect/lightning/bolt_pen.h"
#include "effect/lightning/bolt_writing.h"
#include "effect/lightning/lightning.h"

Written crawl_written(const Discharge *discharge, double time);

// Sets where a stroke lands: at one of the heads, or at the end of an open path that is all
// written. Returns whether anything is lit at its time.
bool crawl_land(const Discharge *discharge, Stroke *stroke);

// Fills `knots` with the Knots of all threads, as seen from times[0] to times[1].
void crawl_lay(const Discharge *discharge, const double times[2], GArray *knots);

// Lights along what is written, and at the head.
void crawl_add_lights(const Pen *pen, const Discharge *discharge, double time, float exposure);
