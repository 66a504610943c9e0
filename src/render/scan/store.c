#include "render/scan/store.h"

#include <string.h>

// As in common/surface.glsl.
typedef struct {
    Floats hidden, near, middle, far, near_share, middle_share, slope_x, slope_y, room;
} Surface;
typedef struct Lens Lens;
typedef struct Depths Depths;

#include "shaders/meshes/depths.h"

G_STATIC_ASSERT(sizeof(Surface) == (size_t)SURFACE_TEXELS * TEXEL_BYTES &&
                (int)BLOCK_SIDE == LANES);

// A block of a tile.
typedef struct {
    const Tile *tile;
    Lens lens;
    int first_pixel;
    int column, row;    // on the canvas
    uint32_t groups;    // a bit for each that drew into it
    float sample_share; // of one lane of one group
} Block;

static Lens lens_of(const Stage *stage) {
    const StageBlock *block = &stage->block;
    return (Lens){block->orthographic, block->pixels_per_unit, block->near,
                  block->aperture,     block->focus_distance,  block->camera_travel,
                  camera_swing(stage)};
}

// Of the samples of a row's four pixels that met a surface.
typedef struct {
    Floats count, nearest, farthest;
} Range;

SHARED Range no_range(void) {
    return (Range){splat(0), splat(NOTHING), splat(FLT_MAX)};
}

SHARED Range widened(Range range, Square samples) {
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        Flags found = samples.at[i] > NOTHING;
        range.count += only(found, splat(1));
        range.nearest = greater(range.nearest, samples.at[i]);
        // Without its sign, NOTHING is as near as can be.
        range.farthest =
            lesser(range.farthest, (Floats)((Flags)samples.at[i] & (found | INT32_MAX)));
    }
    return range;
}

// Puts the pixels that met nothing at 0.
SHARED Range finished(Range range) {
    Flags any = range.count > 0;
    return (Range){range.count, only(any, range.nearest), only(any, range.farthest)};
}

SHARED Range range_of(const Block *block, const TileLayer *layer, int pixel) {
    Range range = no_range();
    for (uint32_t groups = block->groups; groups; groups &= groups - 1)
        range = widened(range, transposed(&layer->nearness[__builtin_ctz(groups)][pixel]));
    return finished(range);
}

// Among many samples, a group that stays within this many pixels' widths of depth is clustered as
// one.
static const float TIGHT_PIXELS = 6;

static Depths cluster(const Block *block, const TileLayer *layer, int pixel) {
    const Lens lens = block->lens;
    int sample_count = block->tile->sample_count;
    Depths kept = {0};
    for (uint32_t groups = block->groups; groups; groups &= groups - 1) {
        Square samples = transposed(&layer->nearness[__builtin_ctz(groups)][pixel]);
        Range range = finished(widened(no_range(), samples));
        if (!lanes_in(range.count > 0))
            continue;
        Flags tight = (range.nearest - range.farthest) * lens.pixels_per_unit <=
                      TIGHT_PIXELS * (lens.orthographic ? splat(1) : range.farthest);
        if (sample_count > 2 * LANES && lanes_in(tight) == ALL_LANES) {
            kept = add_depth(lens, kept, (range.nearest + range.farthest) / 2, range.count);
            continue;
        }
        for (int i = 0; i < MIN(LANES, sample_count); i++)
            kept = add_depth(lens, kept, samples.at[i], only(samples.at[i] > NOTHING, splat(1)));
    }
    return kept;
}

// `hidden` is the share of the samples that met it.
SHARED Surface surface_of(const Block *block, const TileLayer *layer, int pixel) {
    Range range = range_of(block, layer, pixel);
    Surface surface = {.hidden = range.count * block->sample_share};
    int last = groups_for(block->tile->sample_count) - 1;
    if (layer == block->tile->layers && block->groups >> last) {
        Flags found = transposed(&layer->nearness[last][pixel]).at[LANES - 1] > NOTHING;
        Square details = transposed(&layer->details[pixel]);
        surface.slope_x = only(found, details.at[0]);
        surface.slope_y = only(found, details.at[1]);
        surface.room = only(found, details.at[2]);
    }
    Flags one =
        may_be_one_surface(block->lens, range.nearest, range.farthest, steepness_of(surface));
    surface = as_one_surface(block->lens, surface, range.farthest);
    if (lanes_in(one) != ALL_LANES)
        surface = as_clusters(block->lens, surface, one, cluster(block, layer, pixel));
    surface.room = room_behind(block->lens, surface.far, surface.room);
    return surface;
}

static void find_surfaces(const Block *block, const TileLayer *layer, Surface rows[BLOCK_SIDE]) {
    for (int y = 0; y < BLOCK_SIDE; y++)
        rows[y] = surface_of(block, layer, block->first_pixel + y * TILE_STRIDE);
}

static size_t slot_texels(const Store *store) {
    return (size_t)BLOCK_SIDE * (size_t)store->surfaces->row_texels;
}

// A layer begins empty in the slots that came before it.
static bool open_layers(Store *store, int count) {
    Surfaces *surfaces = store->surfaces;
    size_t slot_bytes = slot_texels(store) * TEXEL_BYTES;
    while (surfaces->layer_count < count) {
        Floats *layer = buffer_map_to_write(store->gpu, &surfaces->layers[surfaces->layer_count],
                                            (size_t)store->most_slots * slot_bytes);
        if (!layer)
            return false;
        memset(layer, 0, (size_t)surfaces->slot_count * slot_bytes);
        store->layers[surfaces->layer_count++] = layer;
    }
    return true;
}

static void store_set_block(Store *store, const Block *block) {
    Surfaces *surfaces = store->surfaces;
    Surface *rows = (Surface *)store->layers[0] + (ptrdiff_t)surfaces->slot_count * BLOCK_SIDE;
    Floats nearest = splat(-INFINITY);
    Floats farthest = splat(INFINITY);
    find_surfaces(block, block->tile->layers, rows);
    for (int y = 0; y < BLOCK_SIDE; y++) {
        const Surface s = rows[y];
        nearest = greater(nearest, pick(s.hidden > 0, greater(s.near, s.middle), splat(-INFINITY)));
        farthest = lesser(farthest, pick(s.hidden < 1, splat(-INFINITY), lesser(s.near, s.far)));
    }
    SlotDepths depths = {greatest_lane(nearest), least_lane(farthest)};
    if (depths.nearest > -INFINITY)
        surfaces->slot_depths[surfaces_add_slot(surfaces, block->column, block->row)] = depths;
}

typedef struct {
    Square light[BLOCK_SIDE]; // by row and channel
    Floats hidden[BLOCK_SIDE];
} Means;

// Returns whether the layer has anything in the block.
SHARED bool find_means(const Block *block, const TileLayer *layer, Means *means) {
    Flags any = {0};
    for (int y = 0; y < BLOCK_SIDE; y++) {
        int pixel = block->first_pixel + y * TILE_STRIDE;
        Square sums = transposed(&layer->light_sums[pixel]);
        means->hidden[y] = sums_of(&layer->cover_sums[pixel]) * block->sample_share;
        any |= means->hidden[y] != 0;
        UNROLLED
        for (int channel = 0; channel < 4; channel++) {
            means->light[y].at[channel] = sums.at[channel] * block->sample_share;
            any |= sums.at[channel] != 0;
        }
    }
    return lanes_in(any);
}

SHARED void compose(const Store *store, const Block *block, const Means *layers, int count) {
    Canvas *canvas = store->canvas;
    int channels = 3 + canvas->has_coverage;
    uint8_t *flags = &canvas->flags[block->row * canvas->columns + block->column];
    for (int y = 0; y < BLOCK_SIDE; y++) {
        Floats *row =
            store->light +
            ((ptrdiff_t)(block->row * BLOCK_SIDE + y) * canvas->columns + block->column) * channels;
        Square light = layers[0].light[y];
        Floats open = 1 - layers[0].hidden[y];
        for (const Means *layer = layers + 1; layer < layers + count; layer++) {
            open -= layer->hidden[y];
            for (int channel = 0; channel < 4; channel++)
                light.at[channel] += layer->light[y].at[channel];
        }
        for (int channel = 0; channel < channels; channel++)
            row[channel] = *flags & BLOCK_LIT
                               ? light.at[channel] + row[channel] * greater(open, splat(0))
                               : light.at[channel];
    }
    *flags |= BLOCK_LIT;
}

static void store_mesh_block(Store *store, const Block *block) {
    const TileLayer *layers = block->tile->layers + store->first_layer;
    Means means[MOST_MESH_LAYERS];
    int count = 0;
    for (int i = 0; i < block->tile->layer_count - store->first_layer; i++)
        count = find_means(block, &layers[i], &means[i]) ? i + 1 : count;
    if (count == 0)
        return;
    compose(store, block, means, count);
    Surfaces *surfaces = store->surfaces;
    if (!surfaces || !open_layers(store, count))
        return;
    size_t slot = (size_t)surfaces_add_slot(surfaces, block->column, block->row);
    for (int i = 0; i < surfaces->layer_count; i++) {
        Floats *row = store->layers[i] + slot * slot_texels(store);
        if (i >= count) {
            memset(row, 0, slot_texels(store) * TEXEL_BYTES);
            continue;
        }
        Surface rows[BLOCK_SIDE];
        find_surfaces(block, &layers[i], rows);
        for (int y = 0; y < BLOCK_SIDE; y++, row += surfaces->row_texels) {
            rows[y].hidden = means[i].hidden[y];
            *(Square *)row = means[i].light[y];
            *(Surface *)(row + LAYER_LIGHT_TEXELS) = rows[y];
        }
    }
}

Store store_begin_set(Gpu *gpu, const Stage *stage, Surfaces *surfaces, int more_slots) {
    Store store = {gpu, stage, .surfaces = surfaces,
                   .most_slots = surfaces->slot_count + more_slots};
    size_t slot_bytes = slot_texels(&store) * TEXEL_BYTES;
    size_t bytes = (size_t)store.most_slots * slot_bytes;
    buffer_grow(gpu, &surfaces->layers[0], bytes, (size_t)surfaces->slot_count * slot_bytes);
    store.layers[0] = buffer_map_to_change(gpu, &surfaces->layers[0], bytes);
    return store;
}

Store store_begin_meshes(Gpu *gpu, const Stage *stage, Canvas *canvas, Surfaces *surfaces,
                         bool any_opaque) {
    return (Store){gpu,
                   stage,
                   canvas,
                   surfaces,
                   .first_layer = !any_opaque,
                   .most_slots = surfaces ? surfaces_count_marked(surfaces) : 0,
                   .light = buffer_map_to_change(gpu, &canvas->light, canvas_bytes(canvas))};
}

void store_tile(Store *store, const Tile *tile, Cells wanted) {
    const Canvas *canvas = store->stage->canvas;
    int group_count = groups_for(tile->sample_count);
    Block block = {tile, lens_of(store->stage), .sample_share = 1 / (float)(group_count * LANES)};
    for (Cells cells = tile->ever_drawn & wanted; cells && !store->gpu->error; cells &= cells - 1) {
        int cell = __builtin_ctzll(cells);
        block.groups = 0;
        for (int group = 0; group < group_count; group++)
            block.groups |= (uint32_t)(tile->drawn[group] >> cell & 1) << group;
        for (int part = 0; part < 4; part++) {
            int x = cell % CELLS_ACROSS * CELL_SIDE + part % 2 * BLOCK_SIDE;
            int y = cell / CELLS_ACROSS * CELL_SIDE + part / 2 * BLOCK_SIDE;
            block.first_pixel = y * TILE_STRIDE + x;
            block.column = (tile->left + x) / BLOCK_SIDE;
            block.row = (tile->top + y) / BLOCK_SIDE;
            if (block.column >= canvas->columns || block.row >= canvas->rows ||
                (store->surfaces && !surfaces_is_marked(store->surfaces, block.column, block.row)))
                continue;
            if (store->surfaces && !store->canvas)
                store_set_block(store, &block);
            else if (store->canvas)
                store_mesh_block(store, &block);
        }
    }
}

void store_end(Store *store) {
    if (store->light)
        buffer_unmap(&store->canvas->light);
    Surfaces *surfaces = store->surfaces;
    if (!surfaces)
        return;
    for (int i = 0; i < MOST_MESH_LAYERS && store->layers[i]; i++)
        buffer_unmap(&surfaces->layers[i]);
    surfaces_upload_slots(store->gpu, surfaces);
}
