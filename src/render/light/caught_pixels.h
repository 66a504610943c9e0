// The light and the shadow that the catching holdouts take in one frame, for each pixel.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Light, as a multiple of the surface's colour, and then the share of that colour which is lost.
enum { CAUGHT_LIGHT = 0, CAUGHT_LOSS = 3, CAUGHT_CHANNELS = 6 };

typedef struct {
    float of[CAUGHT_CHANNELS];
} Catch;

static inline bool catch_has_loss(const Catch *caught) {
    return caught->of[CAUGHT_LOSS] + caught->of[CAUGHT_LOSS + 1] + caught->of[CAUGHT_LOSS + 2] > 0;
}

// The square of pixels between four nodes of the lattice is a cell. It is empty, or blends the
// nodes' values, or else has a patch with a value for each pixel.
enum { CELL_EMPTY = -1, CELL_BLENDED = -2 };

enum { CAUGHT_TILE_SIDE = 64 };

typedef struct {
    int32_t *cells; // those constants, or where in `pixels` a patch begins; NULL if all are empty
    Catch *pixels;
    bool has_loss, is_all_blended;
} CaughtTile;

typedef struct {
    float *planes;     // the nodes' values, channel by channel and row by row
    CaughtTile *tiles; // from the picture's corner, row by row
} CaughtSlice;

typedef struct {
    int step;                    // as in lattice.h
    int node_columns, node_rows; // of a plane, which reaches to the end of the last tile
    int tile_columns, tile_rows;
    GArray *slices;  // those that have any light or shadow
    int slice_count; // of the frame
} CaughtPixels;
