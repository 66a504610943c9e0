#include "render/light/catch_tiles.h"

#include "render/light/catch_patch.h"
#include "render/post/row_jobs.h"
#include "render/scan/patches.h"

// The share of its depth by which a depth pass gives way, since it holds the catchers too.
static const float DEPTH_PASS_SLACK = 0.03F;

typedef struct {
    CaughtTile *tiles;
    const Lattice *lattice;
    const Spotting *spotting;
    const Sampling *sampling;
    Group groups[MOST_GROUPS];
    Unprojection unprojections[MOST_GROUPS];
} Job;

static bool may_touch(const PlacedHoldout *holdout, const Tile *tile) {
    BlockRange blocks = holdout->blocks;
    return blocks.left * BLOCK_SIDE < tile->left + TILE_SIDE &&
           (blocks.right + 1) * BLOCK_SIDE > tile->left &&
           blocks.top * BLOCK_SIDE < tile->top + TILE_SIDE &&
           (blocks.bottom + 1) * BLOCK_SIDE > tile->top;
}

static void scan_depth_pass(const Job *job, Tile *tile, const Group *group) {
    // DEPTHPASS
    (void)job, (void)tile, (void)group, (void)DEPTH_PASS_SLACK;
}

// Draws the catchers, or else the rest of the set. Returns whether anything is there.
static bool scan(const Job *job, Tile *tile, int column, int row, bool catchers) {
    const Sampling *sampling = job->sampling;
    const Stage *stage = sampling->stage;
    tile->left = stage->canvas->margin + column * TILE_SIDE;
    tile->top = stage->canvas->margin + row * TILE_SIDE;
    for (int group = 0; group < groups_for(sampling->count); group++) {
        tile_begin_group(tile, group);
        tile->keeps_details = false;
        if (!catchers)
            scan_depth_pass(job, tile, &job->groups[group]);
        Solid solid = {stage, .group = &job->groups[group]};
        const PlacedHoldout *placed = sampling->holdouts;
        for (int i = 0; i < stage->scene->holdout_count; i++)
            for (const PlacedHoldout *end = placed + stage->scene->holdouts[i].part_count;
                 placed < end; placed++)
                if (stage->scene->holdouts[i].catches == catchers && may_touch(placed, tile)) {
                    solid_pose_holdout(&solid, placed, SOLID_SET);
                    patches_draw(tile, &solid);
                }
    }
    if (!tile->ever_drawn)
        return false;
    for (tile->group = 0; tile->group < groups_for(sampling->count); tile->group++) {
        tile->plane = tile->group;
        tile_prepare(tile, ~(Cells)0);
    }
    return true;
}

// Leaves NOTHING for each sample of the catchers that is behind another holdout.
static void hide(Tile *catchers, const Tile *others) {
    for (int group = 0; group < groups_for(catchers->sample_count); group++) {
        Floats *kept = catchers->layers[0].nearness[group];
        const Floats *rivals = others->layers[0].nearness[group];
        for (int row = 0; row < TILE_PIXELS; row += TILE_STRIDE)
            for (int i = row; i < row + TILE_SIDE; i++)
                kept[i] = pick(rivals[i] > kept[i] + HOLDOUT_HAIR * magnitude(kept[i]),
                               splat(NOTHING), kept[i]);
    }
}

// The least and the greatest nearness among a cell's samples.
SHARED vec2s range_in_cell(const Tile *tile, int first_pixel, int step) {
    Floats least = splat(FLT_MAX);
    Floats greatest = splat(NOTHING);
    for (int group = 0; group < groups_for(tile->sample_count); group++)
        for (int y = 0; y < step; y++) {
            const Floats *row = tile->layers[0].nearness[group] + first_pixel + y * TILE_STRIDE;
            Floats low = row[0];
            Floats high = row[0];
            UNROLLED
            for (int x = 1; x < step; x++) {
                low = lesser(low, row[x]);
                high = greater(high, row[x]);
            }
            least = lesser(least, low);
            greatest = greater(greatest, high);
        }
    return (vec2s){{least_lane(least), greatest_lane(greatest)}};
}

// Whether the cell's nodes are on one surface, and its samples no further from them than blur
// would take them.
static bool is_even(const Job *job, const Spot *spot, vec2s range) {
    const Lattice *lattice = job->lattice;
    const Stage *stage = job->spotting->stage;
    const Spot *corners[] = {spot, spot + 1, spot + lattice->columns, spot + lattice->columns + 1};
    const uint8_t *flags = &lattice->flags[spot - lattice->spots];
    // Nodes are blended only between spots that agree.
    bool is_known = !(flags[0] & flags[1] & flags[lattice->columns] & flags[lattice->columns + 1] &
                      NODE_WORKED_OUT);
    if (!spot->holdout || range.x == NOTHING)
        return false;
    float nearest = -INFINITY;
    float farthest = INFINITY;
    for (int i = 0; i < 4; i++) {
        if (!is_known && i > 0 && !nodes_join(lattice, job->spotting, spot, corners[i]))
            return false;
        nearest = MAX(nearest, corners[i]->position.z);
        farthest = MIN(farthest, corners[i]->position.z);
    }
    float slack = (nearest - farthest) * (stage->camera_blurs || stage->defocus ? 3.0F : 0.5F) +
                  (float)lattice->step * pixel_size_at(job->spotting, spot->position) +
                  (stage->block.camera_travel + fabsf(spot->drift)) / 2;
    if (!stage_view(stage)->orthographic)
        range = (vec2s){{-1 / range.x, -1 / range.y}};
    return range.x >= farthest - slack && range.y <= nearest + slack;
}

static void fill_tile(const Job *job, const Tile *tile, int column, int row, CaughtTile *filled) {
    const Lattice *lattice = job->lattice;
    int step = lattice->step;
    int side = TILE_SIDE / step;
    filled->cells = g_new(int32_t, (size_t)side * (size_t)side);
    filled->pixels = g_array_new(false, true, sizeof(Catch));
    Patching patching = {lattice, job->spotting, tile, .unprojections = job->unprojections};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int32_t *cell = &filled->cells[y * side + x];
            int node[] = {column * side + x, row * side + y};
            int first_pixel = (y * TILE_STRIDE + x) * step;
            vec2s range = step == 4 ? range_in_cell(tile, first_pixel, 4)
                                    : range_in_cell(tile, first_pixel, step);
            if (node[0] >= lattice->columns - 1 || node[1] >= lattice->rows - 1 ||
                range.y == NOTHING) {
                *cell = CELL_EMPTY;
            } else if (is_even(job, &lattice->spots[node[1] * lattice->columns + node[0]], range)) {
                *cell = CELL_BLENDED;
            } else {
                *cell = (int32_t)filled->pixels->len;
                g_array_set_size(filled->pixels, (guint)(*cell + step * step));
                catch_patch_fill(&patching, node, (const int[]){x * step, y * step},
                                 &g_array_index(filled->pixels, Catch, *cell));
            }
        }
}

// Little of it is ever touched.
static Tile *tile_new(const Sampling *sampling) {
    const size_t cache_line = 64;
    Tile *tile = g_aligned_alloc(1, sizeof(Tile), cache_line);
    tile->window = (Window){0, 0, TILE_SIDE - 1, TILE_SIDE - 1};
    tile->near = -depth_rule(sampling->stage).offset;
    tile->layer_count = 1;
    tile->sample_count = sampling->count;
    tile->has_light = false;
    tile->keeps_depths = true;
    tile->stale = 0;
    return tile;
}

static void fill_rows(const void *context, int top, int bottom) {
    const Job *job = context;
    Tile *catchers = tile_new(job->sampling);
    Tile *others = tile_new(job->sampling);
    int columns = tiles_for(job->spotting->stage->scene->size[0]);
    for (int row = top; row < bottom; row++)
        for (int column = 0; column < columns; column++) {
            if (!scan(job, catchers, column, row, true))
                continue;
            if (scan(job, others, column, row, false))
                hide(catchers, others);
            fill_tile(job, catchers, column, row, &job->tiles[row * columns + column]);
        }
    g_aligned_free(others);
    g_aligned_free(catchers);
}

void catch_tiles_fill(CaughtTile *tiles, const Lattice *lattice, const Spotting *spotting,
                      const Sampling *sampling, int threads) {
    const Stage *stage = spotting->stage;
    Job job = {tiles, lattice, spotting, .sampling = sampling};
    for (int i = 0; i < groups_for(sampling->count); i++) {
        job.groups[i] = group_of(stage, sampling->samples, sampling->count, i);
        job.unprojections[i] = unprojection_of(&job.groups[i], stage_view(stage));
    }
    // Posing a holdout makes its trees if they are missing, which threads must not race to do.
    for (int i = 0; i < sampling->holdout_count; i++)
        solid_pose_holdout(&(Solid){stage, .group = job.groups}, &sampling->holdouts[i], SOLID_SET);
    const int *size = stage->scene->size;
    run_row_jobs(fill_rows, &job, tiles_for(size[1]), size[0] * TILE_SIDE, threads);
}
