// Dims lens flares by how much of their sources the set hides.
#pragma once

#include "render/raster/records.h"
#include "shaders/particles/layouts.h"

// What the kernel wrote for some particles. Each has `stride` records, and its flare is the last
// `slots` of them.
typedef struct {
    const FlareSource *sources;
    int count;
    void *records;
    RecordFeatures features;
    int stride, slots;
} Flares;

void flares_dim(const Flares *flares, const Records *output);
