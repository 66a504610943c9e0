// Layers of surfaces that may hide sprites (common/surface.glsl), kept for some blocks of the
// canvas.
#pragma once

#include "base/vector.h"
#include "render/canvas.h"

typedef struct {
    int left, top, right, bottom; // inclusive
} BlockRange;

static const BlockRange NO_BLOCKS = {LONGEST_CANVAS_SIDE, LONGEST_CANVAS_SIDE, -1, -1};

// The blocks between two corners, as far as they are on the canvas.
BlockRange blocks_between(const Canvas *canvas, vec2s least, vec2s greatest);

static inline BlockRange blocks_in_both(BlockRange a, BlockRange b) {
    return (BlockRange){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                        MIN(a.bottom, b.bottom)};
}

static inline BlockRange blocks_round_both(BlockRange a, BlockRange b) {
    return (BlockRange){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
}

// The nearnesses in a block's Surfaces. Nothing nearer than `nearest` is hidden or faded. What is
// further than `farthest` by more than its fade is hidden wholly; that is -INFINITY where any part
// of the block is open.
typedef struct {
    float nearest, farthest;
} SlotDepths;

// Where records fall: in the square cells, 1 << shift pixels across, whose `ends` differ from the
// one before. See raster/bins.h.
typedef struct {
    const int32_t *ends;
    int shift, columns;
} Demand;

typedef struct {
    // If it is set, blocks get their slots only once surfaces_require asks for them.
    void (*supply)(void *owner, const Demand *demand);
    void *owner;

    int columns, rows; // of blocks
    uint8_t *marks;    // for each block, whether anything may touch it
    BlockRange bounds; // of those blocks
    int slot_count;
    int32_t *slot_corners, *block_slots; // each slot's block, and each block's slot or -1
    Buffer corners, slots;               // the same for shaders
    SlotDepths *slot_depths;             // filled only for the set, with the tile rasteriser
    Buffer layers[MOST_MESH_LAYERS];
    int layer_count;
    int row_texels;
} Surfaces;

void surfaces_init(Surfaces *surfaces);
void surfaces_clear(Surfaces *surfaces);

// Begin, mark the blocks that may be needed, give slots to those that are, and upload the slots.
void surfaces_begin(Surfaces *surfaces, const Canvas *canvas, int row_texels);
void surfaces_mark(Surfaces *surfaces, BlockRange blocks);
int surfaces_count_marked(const Surfaces *surfaces);

static inline bool surfaces_is_marked(const Surfaces *surfaces, int column, int row) {
    return surfaces->marks[row * surfaces->columns + column];
}

// Returns the slot.
static inline int surfaces_add_slot(Surfaces *surfaces, int column, int row) {
    surfaces->slot_corners[surfaces->slot_count] = block_corner(column, row);
    return surfaces->block_slots[row * surfaces->columns + column] = surfaces->slot_count++;
}

// For all the marked blocks of a range.
void surfaces_add_slots(Surfaces *surfaces, BlockRange blocks);
void surfaces_upload_slots(Gpu *gpu, Surfaces *surfaces);

// Call it with no buffer mapped, before reading the slots of these blocks.
void surfaces_require(const Surfaces *surfaces, const Demand *demand);

void surfaces_bind(const Surfaces *surfaces, int slots_unit, int first_layer_unit);

// Lays layers that have light over the canvas.
void surfaces_compose(Gpu *gpu, const Surfaces *surfaces, Canvas *canvas);
