// The rasteriser for software drivers: bins records on the CPU and gathers them in
// raster/tiles.comp.
#pragma once

#include "render/raster/batch.h"
#include "render/raster/bins.h"

typedef struct {
    Bins bins;
    Buffer regrouped, entries, jobs;
} Tiles;

void tiles_init(Tiles *tiles);
void tiles_clear(Tiles *tiles);
void tiles_draw(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *given);
