#include "render/scan/tile.h"

#include <string.h>

G_STATIC_ASSERT(CELLS_ACROSS == 8);

Cells cells_of(Window window) {
    int left = (int)window.left / CELL_SIDE;
    int top = (int)window.top / CELL_SIDE;
    Cells row = (2U << (int)window.right / CELL_SIDE) - (1U << left);
    Cells rows = (UINT64_C(256) << (int)window.bottom / CELL_SIDE * CELLS_ACROSS) -
                 (UINT64_C(1) << top * CELLS_ACROSS);
    return row * UINT64_C(0x0101010101010101) & rows;
}

void tile_begin_group(Tile *tile, int group) {
    tile->group = group;
    tile->plane = tile->keeps_depths ? group : 0;
    tile->keeps_details = tile->keeps_depths && group == groups_for(tile->sample_count) - 1;
    tile->drawn[group] = 0;
    if (group == 0)
        tile->ever_drawn = 0;
}

static float farthest_in(const Floats *cell) {
    Floats least[2] = {cell[0], cell[1]};
    for (const Floats *row = cell; row < cell + CELL_SIDE * TILE_STRIDE; row += TILE_STRIDE) {
        least[0] = lesser(least[0], lesser(lesser(row[0], row[1]), lesser(row[2], row[3])));
        least[1] = lesser(least[1], lesser(lesser(row[4], row[5]), lesser(row[6], row[7])));
    }
    return least_lane(lesser(least[0], least[1]));
}

bool tile_hides(Tile *tile, Cells cells, float nearness) {
    if (cells & ~tile->drawn[tile->group])
        return false;
    nearness += 1e-5F * (fabsf(nearness) + fabsf(tile->near));
    for (; cells; cells &= cells - 1) {
        float *farthest = &tile->farthest[__builtin_ctzll(cells)];
        Cells cell = cells & -cells;
        if (*farthest <= nearness && tile->stale & cell) {
            *farthest = farthest_in(tile->layers[0].nearness[tile->plane] + first_pixel_of(cell));
            tile->stale &= ~cell;
        }
        if (!(*farthest > nearness))
            return false;
    }
    return true;
}

static void fill_cell(Floats *cell, float value) {
    for (Floats *row = cell; row < cell + CELL_SIDE * TILE_STRIDE; row += TILE_STRIDE)
        row[0] = row[1] = row[2] = row[3] = row[4] = row[5] = row[6] = row[7] = splat(value);
}

void tile_prepare(Tile *tile, Cells cells) {
    for (Cells fresh = cells & ~tile->drawn[tile->group]; fresh; fresh &= fresh - 1) {
        int first = first_pixel_of(fresh);
        tile->farthest[__builtin_ctzll(fresh)] = NOTHING;
        for (TileLayer *layer = tile->layers; layer < tile->layers + tile->layer_count; layer++) {
            fill_cell(layer->nearness[tile->plane] + first, NOTHING);
            if (tile->has_light && fresh & -fresh & ~tile->ever_drawn) {
                fill_cell(layer->light_sums + first, 0);
                fill_cell(layer->cover_sums + first, 0);
            }
        }
    }
    tile->drawn[tile->group] |= cells;
    tile->ever_drawn |= cells;
}

SHARED void add_paint(TileLayer *layer, int pixel, Flags found, Floats cover, Floats open) {
    const Paint *paint = &layer->paint[pixel];
    layer->light_sums[pixel] += sums_of((Floats[]){
        only(found, paint->light.x * open), only(found, paint->light.y * open),
        only(found, paint->light.z * open), only(found, greater(paint->alpha, splat(0)) * open)});
    layer->cover_sums[pixel] += cover * open;
}

// Returns what they leave open.
SHARED Floats add_translucent(Tile *tile, int pixel) {
    Floats open = splat(1);
    for (int i = 1; i < tile->layer_count; i++) {
        TileLayer *layer = &tile->layers[i];
        Flags found = layer->nearness[tile->plane][pixel] > NOTHING;
        if (!lanes_in(found))
            break;
        Floats cover =
            only(found, i == tile->layer_count - 1 ? tile->blended_cover[pixel]
                                                   : magnitude(layer->paint[pixel].alpha));
        add_paint(layer, pixel, found, cover, open);
        open *= 1 - cover;
    }
    return open;
}

SHARED void add_cell(Tile *tile, int first, bool has_translucent) {
    TileLayer *opaque = &tile->layers[0];
    Floats *nearness = opaque->nearness[tile->plane];
    for (int row = first; row < first + CELL_SIDE * TILE_STRIDE; row += TILE_STRIDE)
        for (int pixel = row; pixel < row + CELL_SIDE; pixel++) {
            Floats open = has_translucent ? add_translucent(tile, pixel) : splat(1);
            Flags found = nearness[pixel] > NOTHING;
            if (!lanes_in(found))
                continue;
            // A holdout has no alpha, and is no part of the meshes.
            found &= opaque->paint[pixel].alpha != 0;
            nearness[pixel] = pick(found, nearness[pixel], splat(NOTHING));
            add_paint(opaque, pixel, found, only(found, splat(1)), open);
        }
}

void tile_add_group(Tile *tile) {
    for (Cells cells = tile->drawn[tile->group]; cells; cells &= cells - 1)
        if (tile->layer_count > 1)
            add_cell(tile, first_pixel_of(cells), true);
        else
            add_cell(tile, first_pixel_of(cells), false);
}
