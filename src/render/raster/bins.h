// Sorts records into a list for each square cell of the canvas, keeping their order.
#pragma once

#include "render/raster/batch.h"

typedef struct CellRun CellRun;

typedef enum { HOLDS_SHAPES = 1, HOLDS_OTHERS = 2, HOLDS_BOTH = 3 } Content;

typedef struct {
    int shift;         // a cell's side is 1 << shift pixels
    int columns, rows; // of cells
    int32_t *ends; // after bins_fill: where each cell's list ends; it starts at the last one's end
    int32_t *cell_memory;
    size_t cell_capacity;
    uint8_t *contents; // after bins_classify: each cell's Content
    float *farthest;   // after bins_find_farthest: the least nearness in each cell
    int32_t *holes;    // after bins_count_holes: how many of them each list starts with
    CellRun *spans;
    size_t span_count;
    size_t entry_count;
} Bins;

void bins_clear(Bins *bins);

// Copies the records that are not empty so that neighbours on the canvas lie together in memory,
// and returns how many there are.
int bins_regroup(const Canvas *canvas, const void *records, int record_texels, int count,
                 void *regrouped);

// Takes records from `first` on until the lists are full, and returns the first that it left.
int bins_count(Bins *bins, const Canvas *canvas, const void *records, int record_texels, int first,
               int end);

// For the records just counted, where they may be cards or boxes.
void bins_classify(Bins *bins, const void *records);

// For records WITH_DEPTH.
void bins_find_farthest(Bins *bins, const void *records);

// For a layer in which some records only hide what is behind them.
void bins_count_holes(Bins *bins, const void *records);

// Writes the lists: entry_count addresses of records.
void bins_fill(Bins *bins, int32_t *entries);
