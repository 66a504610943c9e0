#include "render/scan/scanner.h"

#include "render/scan/map_scan.h"
#include "render/scan/patches.h"
#include "render/scan/store.h"

// An instance, and the blocks that it may touch.
typedef struct {
    const Instance *instance;
    const Material *material;
    BlockRange blocks;
} Candidate;

typedef struct {
    const Stage *stage;
    Tile *tile;
    Store store;
    const Sampling *sampling;
    Group groups[MOST_GROUPS];
} Scan;

void scanner_clear(Scanner *scanner) {
    g_aligned_free(scanner->tile);
    g_free(scanner->set_cells);
}

static Tile *tile_of(Scanner *scanner, const Stage *stage) {
    const size_t cache_line = 64;
    if (!scanner->tile)
        scanner->tile = g_aligned_alloc(1, sizeof(Tile), cache_line);
    Tile *tile = scanner->tile;
    tile->near = -depth_rule(stage).offset;
    return tile;
}

static bool overlap(BlockRange a, BlockRange b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static void use_sampling(Scan *scan, const Sampling *sampling) {
    if (scan->sampling && scan->sampling->count == sampling->count)
        return;
    scan->sampling = sampling;
    for (int i = 0; i < groups_for(sampling->count); i++)
        scan->groups[i] = group_of(scan->stage, sampling->samples, sampling->count, i);
}

// `wanted` are the blocks of the tile that matter.
static void draw_tile(Scan *scan, BlockRange wanted, const Candidate *candidates, guint count) {
    Tile *tile = scan->tile;
    tile->left = wanted.left * BLOCK_SIDE / TILE_SIDE * TILE_SIDE;
    tile->top = wanted.top * BLOCK_SIDE / TILE_SIDE * TILE_SIDE;
    const int within_cell = CELL_SIDE - 1;
    tile->window = (Window){(float)((wanted.left * BLOCK_SIDE - tile->left) & ~within_cell),
                            (float)((wanted.top * BLOCK_SIDE - tile->top) & ~within_cell),
                            (float)((wanted.right * BLOCK_SIDE - tile->left) | within_cell),
                            (float)((wanted.bottom * BLOCK_SIDE - tile->top) | within_cell)};
    const Sampling *sampling = scan->sampling;
    tile->sample_count = sampling->count;
    for (int group = 0; group < groups_for(sampling->count); group++) {
        tile_begin_group(tile, group);
        Solid solid = {scan->stage, .group = &scan->groups[group]};
        for (int i = 0; i < MAP_COUNT; i++)
            if (sampling->maps[i])
                map_scan(tile, sampling->maps[i], sampling->samples, solid.group);
        for (int i = 0; i < sampling->holdout_count; i++)
            if (overlap(sampling->holdouts[i].blocks, wanted)) {
                solid_pose_holdout(&solid, &sampling->holdouts[i],
                                   tile->has_light ? SOLID_HOLDOUT : SOLID_SET);
                patches_draw(tile, &solid);
            }
        for (guint i = 0; i < count; i++) {
            solid_pose_instance(&solid, candidates[i].material, candidates[i].instance);
            patches_draw(tile, &solid);
        }
        if (tile->has_light)
            tile_add_group(tile);
    }
}

static size_t tile_count(const Canvas *canvas) {
    return (size_t)tiles_for(canvas->width) * (size_t)tiles_for(canvas->height);
}

void scanner_begin_set(Scanner *scanner, const Canvas *canvas) {
    g_free(scanner->set_cells);
    scanner->set_cells = g_new0(Cells, tile_count(canvas));
}

// Of some blocks within one tile.
static Cells cells_in_demand(const Demand *demand, BlockRange blocks) {
    int shift = demand->shift;
    int step = MIN(1 << shift, CELL_SIDE);
    Cells cells = 0;
    for (int y = blocks.top * BLOCK_SIDE & -step; y <= blocks.bottom * BLOCK_SIDE; y += step) {
        const int32_t *ends = demand->ends + (ptrdiff_t)(y >> shift) * demand->columns;
        int left = blocks.left * BLOCK_SIDE & -step;
        int right = blocks.right * BLOCK_SIDE;
        if (ends[(left >> shift) - 1] == ends[right >> shift])
            continue;
        for (int x = left; x <= right; x += step)
            cells |= (Cells)(ends[(x >> shift) - 1] != ends[x >> shift])
                     << (y % TILE_SIDE / CELL_SIDE * CELLS_ACROSS + x % TILE_SIDE / CELL_SIDE);
    }
    return cells;
}

// A tile is drawn whole whatever is wanted of it, so that its values depend on nothing else.
void scanner_draw_set(Scanner *scanner, Gpu *gpu, const Sampling *sampling, Surfaces *surfaces,
                      const Demand *demand) {
    const Stage *stage = sampling->stage;
    int columns = tiles_for(stage->canvas->width);
    int count = (int)tile_count(stage->canvas);
    g_autofree Cells *wanted = g_new0(Cells, (size_t)count);
    int cell_count = 0;
    for (int i = 0; i < count; i++) {
        BlockRange blocks = tile_blocks(i % columns, i / columns);
        Cells done = scanner->set_cells[i];
        if (~done && overlap(blocks, surfaces->bounds))
            wanted[i] = cells_in_demand(demand, blocks_in_both(blocks, surfaces->bounds)) & ~done;
        // None is drawn a third time.
        wanted[i] = done && wanted[i] ? ~done : wanted[i];
        cell_count += __builtin_popcountll(wanted[i]);
    }
    if (cell_count == 0)
        return;
    const int slots_a_cell = CELL_SIDE / BLOCK_SIDE * CELL_SIDE / BLOCK_SIDE;
    Scan scan = {stage, tile_of(scanner, stage),
                 .store = store_begin_set(gpu, stage, surfaces, cell_count * slots_a_cell)};
    scan.tile->has_light = false;
    scan.tile->keeps_depths = true;
    scan.tile->layer_count = 1;
    use_sampling(&scan, sampling);
    for (int i = 0; i < count && !gpu->error; i++) {
        if (!wanted[i])
            continue;
        draw_tile(&scan, tile_blocks(i % columns, i / columns), NULL, 0);
        store_tile(&scan.store, scan.tile, wanted[i]);
        scanner->set_cells[i] |= wanted[i];
    }
    store_end(&scan.store);
}

static GArray *list_candidates(const Instances *instances, const Canvas *canvas) {
    GArray *all = g_array_sized_new(false, false, sizeof(Candidate), instances->items->len);
    for (guint i = 0; i < instances->runs->len; i++) {
        const InstanceRun *run = &g_array_index(instances->runs, InstanceRun, i);
        for (int k = run->first; k < run->first + run->count; k++) {
            const Instance *instance = &g_array_index(instances->items, Instance, k);
            Candidate candidate = {instance, &run->material, instance_blocks(instance, canvas)};
            g_array_append_val(all, candidate);
        }
    }
    return all;
}

// Keeps their order, and returns the bounds of what they may touch in the area.
static BlockRange choose_candidates(const GArray *from, BlockRange area, GArray *chosen) {
    BlockRange bounds = NO_BLOCKS;
    g_array_set_size(chosen, from->len);
    guint count = 0;
    for (guint i = 0; i < from->len; i++) {
        const Candidate *candidate = &g_array_index(from, Candidate, i);
        if (overlap(candidate->blocks, area)) {
            g_array_index(chosen, Candidate, count++) = *candidate;
            bounds = blocks_round_both(bounds, candidate->blocks);
        }
    }
    g_array_set_size(chosen, count);
    return blocks_in_both(bounds, area);
}

void scanner_draw_meshes(Scanner *scanner, const MeshScan *given) {
    const Stage *stage = given->samplings->stage;
    const SampleMap *map = given->map;
    g_autoptr(GArray) all = list_candidates(given->instances, given->canvas);
    g_autoptr(GArray) in_row = g_array_new(false, false, sizeof(Candidate));
    g_autoptr(GArray) in_tile = g_array_new(false, false, sizeof(Candidate));
    bool any_opaque = g_array_index(all, Candidate, 0).material->blend == BLEND_OPAQUE;
    Scan scan = {
        stage, tile_of(scanner, stage),
        .store = store_begin_meshes(given->gpu, stage, given->canvas, given->surfaces, any_opaque)};
    scan.tile->has_light = true;
    scan.tile->keeps_depths = given->surfaces != NULL;
    for (int row = 0; row < map->rows && !given->gpu->error; row++) {
        choose_candidates(
            all, blocks_round_both(tile_blocks(0, row), tile_blocks(map->columns - 1, row)),
            in_row);
        for (int column = 0; column < map->columns; column++) {
            int samples = map->counts[row * map->columns + column];
            if (samples == 0)
                continue;
            BlockRange wanted = choose_candidates(in_row, tile_blocks(column, row), in_tile);
            const Candidate *candidates = &g_array_index(in_tile, Candidate, 0);
            bool all_opaque = candidates[in_tile->len - 1].material->blend == BLEND_OPAQUE;
            scan.tile->layer_count = all_opaque ? 1 : given->peels + 2;
            use_sampling(&scan, samplings_find(given->samplings, samples));
            draw_tile(&scan, wanted, candidates, in_tile->len);
            store_tile(&scan.store, scan.tile, ~(Cells)0);
        }
    }
    store_end(&scan.store);
}
