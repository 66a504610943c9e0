// A frame's lightning: asks for its segments and turns them into records.
#pragma once

#include "effect/lightning/lightning.h"
#include "render/raster/records.h"

typedef struct {
    Lightning *lightning;
    GArray *segments, *lights;
    guint *starts; // of each bolt's segments, and one more for the end
    Buffer buffer;
} Bolts;

void bolts_init(Bolts *bolts, const Scene *scene);
void bolts_clear(Bolts *bolts);

// Fills `segments` and `lights`.
void bolts_begin_frame(Gpu *gpu, Bolts *bolts, const Scene *scene, double time);

void bolts_evaluate(Bolts *bolts, int index, int show, Records *records);
