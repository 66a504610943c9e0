// The samples of one tile of the canvas. They are drawn four at a time, a lane for each, and such a
// group is added to the tile's sums before the next begins.
#pragma once

#include "render/meshes/sample.h"
#include "render/scan/lanes.h"

enum {
    TILE_STRIDE = TILE_SIDE + 1, // so that a column does not crowd one set of the cache
    TILE_PIXELS = TILE_STRIDE * TILE_SIDE,
    MOST_GROUPS = MOST_SAMPLES / LANES,
    CELL_SIDE = 8,
    CELLS_ACROSS = TILE_SIDE / CELL_SIDE
};

// The nearness where a sample has met no surface.
#define NOTHING (-FLT_MAX)

// A bit for each cell of a tile, row by row.
typedef uint64_t Cells;

// Pixels from the tile's corner, inclusive.
typedef struct {
    float left, top, right, bottom;
} Window;

// The pixels that hold the chosen lanes' bounds, which are within the tile.
SHARED Window window_round(Flags chosen, Floats left, Floats top, Floats right, Floats bottom) {
    const Floats far = splat(TILE_SIDE);
    Square lanes = transposed((Floats[]){pick(chosen, left, far), pick(chosen, top, far),
                                         only(chosen, -right), only(chosen, -bottom)});
    Floats sides = rounded_down(
        magnitude(lesser(lesser(lanes.at[0], lanes.at[1]), lesser(lanes.at[2], lanes.at[3]))));
    return (Window){sides[0], sides[1], sides[2], sides[3]};
}

Cells cells_of(Window window);

// The first pixel of the lowest cell.
static inline int first_pixel_of(Cells cells) {
    int cell = __builtin_ctzll(cells);
    return (cell / CELLS_ACROSS * TILE_STRIDE + cell % CELLS_ACROSS) * CELL_SIDE;
}

// Premultiplied. A negative alpha hides what is behind it and adds none (common/show.glsl).
typedef struct {
    Triple light;
    Floats alpha;
} Paint;

// The surfaces of one rank: the opaque, or the translucent that are first, second and so on.
typedef struct {
    Paint paint[TILE_PIXELS];
    Floats nearness[MOST_GROUPS][TILE_PIXELS];
    Floats details[TILE_PIXELS];    // of the last sample, as in meshes/details.glsl
    Floats light_sums[TILE_PIXELS]; // a lane for each channel
    Floats cover_sums[TILE_PIXELS];
} TileLayer;

typedef struct {
    TileLayer layers[MOST_MESH_LAYERS];
    Floats blended_cover[TILE_PIXELS]; // of the last layer, which takes all further surfaces
    float farthest[CELLS_ACROSS * CELLS_ACROSS]; // of the opaque layer, or less if it is stale
    Cells stale;                                 // drawn into since
    Cells drawn[MOST_GROUPS], ever_drawn;        // nothing else holds this tile's values

    int left, top; // on the canvas
    Window window; // whole cells, outside which nothing is wanted
    float near;    // of an orthographic camera, which depths are counted from; else 0
    int layer_count, sample_count;
    bool has_light, keeps_depths;
    int group;
    int plane;          // where the group's nearness goes
    bool keeps_details; // in this group
} Tile;

static inline int groups_for(int sample_count) {
    return (sample_count + LANES - 1) / LANES;
}

void tile_begin_group(Tile *tile, int group);

// Whether the opaque layer is nearer than this, by more than rounding, in every sample of the
// cells.
bool tile_hides(Tile *tile, Cells cells, float nearness);

// Call it before drawing into cells.
void tile_prepare(Tile *tile, Cells cells);

void tile_add_group(Tile *tile);
