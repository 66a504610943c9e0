// The samples that a slice is drawn with. Each tile of the canvas takes as many as it needs.
#pragma once

#include "render/meshes/depth_map.h"
#include "render/meshes/holdout.h"

// The depth maps in the set: the footage's, and one that hides what a distortion bends.
typedef enum { MAP_OF_FOOTAGE, MAP_OF_DISTORTION, MAP_COUNT } MapRole;

// One number of samples, and where the holdouts are in each.
typedef struct {
    const Stage *stage;
    DepthMap *const *maps;
    int count;
    Sample samples[MOST_SAMPLES];
    int holdout_count;
    PlacedHoldout holdouts[];
} Sampling;

// Starts zeroed but for its first two members.
typedef struct {
    const Stage *stage;
    Geometries *geometries;
    DepthMap *maps[MAP_COUNT]; // NULL where there is none
    Sampling *made[SAMPLE_COUNTS];
} Samplings;

// `count` is a power of two.
const Sampling *samplings_find(Samplings *samplings, int count);

// Call it when the stage has begun another slice, and at the end.
void samplings_forget(Samplings *samplings);

// How many samples each tile takes; 0 where nothing is drawn.
typedef struct {
    int columns, rows;
    uint8_t *counts;
} SampleMap;

SampleMap sample_map_new(const Canvas *canvas);
void sample_map_clear(SampleMap *map);

// Makes the tiles of some blocks take at least `count`.
void sample_map_require(SampleMap *map, BlockRange blocks, int count);

static inline int tiles_for(int pixels) {
    return (pixels + TILE_SIDE - 1) / TILE_SIDE;
}

// The last tiles may reach past the canvas.
static inline BlockRange tile_blocks(int column, int row) {
    const int side = TILE_SIDE / BLOCK_SIDE;
    return (BlockRange){column * side, row * side, (column + 1) * side - 1, (row + 1) * side - 1};
}
