#include "render/light/catch_tiles.h"

#include "render/light/catch_patch.h"
#include "render/post/row_jobs.h"
#include "render/scan/map_scan.h"
#include "render/scan/patches.h"

// The share of its depth by which a depth pass gives way, since it holds the catchers too.
static const float DEPTH_PASS_SLACK = 0.05F;

typedef struct {
    CaughtTile *tiles;
    const Lattice *lattice;
    const Spotting *spotting;
    const Sampling *sampling;
    const bool *catches; // for each of its holdouts' parts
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
    const DepthMap *map = job->sampling->maps[MAP_OF_FOOTAGE];
    if (!map)
        return;
    map_scan(tile, map, job->sampling->samples, group);
    Floats *nearness = tile->layers[0].nearness[tile->plane];
    for (int row = 0; row < TILE_PIXELS; row += TILE_STRIDE)
        for (int i = row; i < row + TILE_SIDE; i++)
            nearness[i] =
                greater(nearness[i] - DEPTH_PASS_SLACK * magnitude(nearness[i]), splat(NOTHING));
}

// Draws a group of samples of the catchers, or else of the rest of the set. Returns whether
// anything is there.
static bool scan(const Job *job, Tile *tile, int group, bool catchers) {
    const Stage *stage = job->sampling->stage;
    tile_begin_group(tile, group);
    tile->keeps_details = false;
    if (!catchers)
        scan_depth_pass(job, tile, &job->groups[group]);
    Solid solid = {stage, .group = &job->groups[group]};
    for (int i = 0; i < job->sampling->holdout_count; i++)
        if (job->catches[i] == catchers && may_touch(&job->sampling->holdouts[i], tile)) {
            solid_pose_holdout(&solid, &job->sampling->holdouts[i], SOLID_SET);
            patches_draw(tile, &solid);
        }
    bool has_any = tile->drawn[group] != 0;
    if (has_any || catchers)
        tile_prepare(tile, ~(Cells)0);
    return has_any;
}

// Leaves NOTHING for each sample that meets no catcher, or another holdout first.
static void scan_group(const Job *job, Tile *catchers, Tile *others, int group) {
    others->left = catchers->left;
    others->top = catchers->top;
    if (!scan(job, catchers, group, true) || !scan(job, others, group, false))
        return;
    Floats *kept = catchers->layers[0].nearness[group];
    const Floats *rivals = others->layers[0].nearness[group];
    for (int row = 0; row < TILE_PIXELS; row += TILE_STRIDE)
        for (int i = row; i < row + TILE_SIDE; i++)
            kept[i] = pick(rivals[i] > kept[i] + HOLDOUT_HAIR * magnitude(kept[i]), splat(NOTHING),
                           kept[i]);
}

// The least and the greatest nearness among a square's samples so far.
SHARED vec2s range_in_square(const Tile *tile, int first_pixel, int side) {
    Floats least = splat(FLT_MAX);
    Floats greatest = splat(NOTHING);
    for (int group = 0; group <= tile->group; group++)
        for (int y = 0; y < side; y++) {
            const Floats *row = tile->layers[0].nearness[group] + first_pixel + y * TILE_STRIDE;
            Floats low = row[0];
            Floats high = row[0];
            UNROLLED
            for (int x = 1; x < side; x++) {
                low = lesser(low, row[x]);
                high = greater(high, row[x]);
            }
            least = lesser(least, low);
            greatest = greater(greatest, high);
        }
    return (vec2s){{least_lane(least), greatest_lane(greatest)}};
}

// Whether the nodes of a square `span` cells across are on one surface, and its samples no further
// from them than blur would take them.
static bool is_even(const Job *job, int node, int span, vec2s range) {
    const Lattice *lattice = job->lattice;
    const Stage *stage = job->spotting->stage;
    const int corners[] = {node, node + span, node + span * lattice->columns,
                           node + span * lattice->columns + span};
    const Spot *spot = &lattice->spots[node];
    if (!spot->holdout || range.x == NOTHING)
        return false;
    float nearest = -INFINITY;
    float farthest = INFINITY;
    for (int i = 0; i < 4; i++) {
        const Spot *corner = &lattice->spots[corners[i]];
        if (lattice->flags[corners[i]] & NODE_NEAR_EDGE ||
            (i > 0 && !nodes_join(lattice, job->spotting, spot, corner)))
            return false;
        nearest = MAX(nearest, corner->position.z);
        farthest = MIN(farthest, corner->position.z);
    }
    float slack = (nearest - farthest) / (float)span * (lattice->is_smeared ? 3.0F : 1.0F) +
                  (float)lattice->step * pixel_size_at(job->spotting, spot->position) +
                  (stage->block.camera_travel + fabsf(spot_drift(spot))) / 2;
    if (!stage_view(stage)->orthographic)
        range = (vec2s){{-1 / range.x, -1 / range.y}};
    return range.x >= farthest - slack && range.y <= nearest + slack;
}

// For a square of cells, `span` across, from the tile's cell `x`, `y` on. Marks with 0 those that
// need a patch, and returns their number.
static int classify(const Job *job, const Tile *tile, const int first_node[2], int x, int y,
                    int span, int32_t *cells) {
    const Lattice *lattice = job->lattice;
    int step = lattice->step;
    int node = (first_node[1] + y) * lattice->columns + first_node[0] + x;
    int32_t sort = CELL_EMPTY;
    if (first_node[0] + x < lattice->columns - 1 && first_node[1] + y < lattice->rows - 1) {
        // No ray is cast for the middle of a flat square.
        bool is_whole =
            span == 1 || (span <= COARSEST &&
                          !(lattice->flags[node + span / 2 * (lattice->columns + 1)] & NODE_CAST));
        vec2s range = is_whole ? range_in_square(tile, (y * TILE_STRIDE + x) * step, span * step)
                               : GLMS_VEC2_ZERO;
        sort = !is_whole                         ? 0
               : range.y == NOTHING              ? CELL_EMPTY
               : is_even(job, node, span, range) ? CELL_BLENDED
                                                 : 0;
    }
    int count = 0;
    if (sort == 0 && span > 1) {
        for (int i = 0; i < 4; i++)
            count += classify(job, tile, first_node, x + i % 2 * span / 2, y + i / 2 * span / 2,
                              span / 2, cells);
        return count;
    }
    for (int i = 0; i < span * span; i++)
        cells[(y + i / span) * (TILE_SIDE / step) + x + i % span] = sort;
    return sort == 0;
}

static void fill_tile(const Job *job, Tile *tile, Tile *others, const int first_node[2],
                      CaughtTile *filled) {
    const Lattice *lattice = job->lattice;
    int step = lattice->step;
    int side = TILE_SIDE / step;
    filled->cells = g_new(int32_t, (size_t)side * (size_t)side);
    scan_group(job, tile, others, 0);
    // Unless something is blurred, the first samples find every edge.
    if (!lattice->is_smeared && !job->spotting->set_moves &&
        classify(job, tile, first_node, 0, 0, side, filled->cells) == 0)
        return;
    for (int group = 1; group < groups_for(tile->sample_count); group++)
        scan_group(job, tile, others, group);
    int count = classify(job, tile, first_node, 0, 0, side, filled->cells);
    filled->pixels = g_new0(Catch, (size_t)(count * step * step));
    Patching patching = {lattice, job->spotting, tile, job->unprojections};
    for (int i = 0, next = 0; i < side * side; i++)
        if (filled->cells[i] == 0) {
            catch_patch_fill(
                &patching, (const int[]){first_node[0] + i % side, first_node[1] + i / side},
                (const int[]){i % side * step, i / side * step}, filled->pixels + next);
            filled->cells[i] = next;
            next += step * step;
        }
}

// A patch may take from beyond the tile's own nodes.
static bool has_loss(const Lattice *lattice, const int first_node[2], const CaughtTile *tile) {
    int side = TILE_SIDE / lattice->step;
    bool has_any = tile->pixels != NULL;
    for (int y = first_node[1]; y <= MIN(first_node[1] + side, lattice->rows - 1) && !has_any; y++)
        for (int x = first_node[0]; x <= MIN(first_node[0] + side, lattice->columns - 1); x++)
            has_any |= catch_has_loss(&lattice->values[y * lattice->columns + x]);
    return has_any;
}

static bool may_catch(const Job *job, const Tile *tile) {
    for (int i = 0; i < job->sampling->holdout_count; i++)
        if (job->catches[i] && may_touch(&job->sampling->holdouts[i], tile))
            return true;
    return false;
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
    int margin = job->spotting->stage->canvas->margin;
    int side = TILE_SIDE / job->lattice->step;
    for (int row = top; row < bottom; row++)
        for (int column = 0; column < columns; column++) {
            catchers->left = margin + column * TILE_SIDE;
            catchers->top = margin + row * TILE_SIDE;
            if (!may_catch(job, catchers))
                continue;
            const int first_node[] = {column * side, row * side};
            CaughtTile *tile = &job->tiles[row * columns + column];
            fill_tile(job, catchers, others, first_node, tile);
            tile->has_loss = has_loss(job->lattice, first_node, tile);
            tile->is_all_blended = true;
            for (int i = 0; i < side * side; i++)
                tile->is_all_blended &= tile->cells[i] == CELL_BLENDED;
        }
    g_aligned_free(others);
    g_aligned_free(catchers);
}

void catch_tiles_fill(CaughtTile *tiles, const Lattice *lattice, const Spotting *spotting,
                      const Sampling *sampling, int threads) {
    const Stage *stage = spotting->stage;
    g_autofree bool *catches = g_new(bool, (size_t)sampling->holdout_count);
    for (int i = 0, part = 0; i < stage->scene->holdout_count; i++)
        for (int k = 0; k < stage->scene->holdouts[i].part_count; k++)
            catches[part++] = stage->scene->holdouts[i].catches;
    Job job = {tiles, lattice, spotting, sampling, .catches = catches};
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
