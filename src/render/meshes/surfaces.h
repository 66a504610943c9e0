// Layers of surfaces that may hide sprites (common/surface.glsl), kept for some blocks of the
// canvas.
#pragma once

#include "base/vector.h"
#include "render/canvas.h"

typedef struct {
    int left, top, right, bottom; // inclusive
} BlockRange;

// The blocks between two corners, as far as they are on the canvas.
BlockRange blocks_between(const Canvas *canvas, vec2s least, vec2s greatest);

typedef struct {
    GByteArray *marks; // for each block, whether it is kept
    BlockRange bounds; // of those that are
    int slot_count;
    Buffer corners, slots; // each slot's block, and each block's slot or -1
    Buffer layers[MOST_MESH_LAYERS];
    int layer_count;
    int row_texels;
} Surfaces;

void surfaces_init(Surfaces *surfaces);
void surfaces_clear(Surfaces *surfaces);

// Begin, mark the blocks to keep, and give them slots. Gathering samples then adds layers.
void surfaces_begin(Surfaces *surfaces, const Canvas *canvas, int row_texels);
void surfaces_mark(Surfaces *surfaces, const Canvas *canvas, BlockRange blocks);
void surfaces_give_slots(Gpu *gpu, Surfaces *surfaces, const Canvas *canvas);

void surfaces_bind(const Surfaces *surfaces, int slots_unit, int first_layer_unit);

// Lays layers that have light over the canvas.
void surfaces_compose(Gpu *gpu, const Surfaces *surfaces, Canvas *canvas);
