// Lays a drawing's coloured regions on each other, and finds what shows of each.
#pragma once

#include "load/paths/region.h"

typedef struct {
    RegionWork work; // its own, as only those who fill a path need it to succeed
    GArray *layers;
} Inks;

Inks inks_new(void);
void inks_clear(Inks *inks);

// On top of all so far. With `cuts`, it is a hole where it lies on other ink.
void inks_add(Inks *inks, const Outline *region, vec3s color, bool cuts);

// Gives the figure its patches, or the reason why it has none.
void inks_finish(Inks *inks, Figure *figure);
