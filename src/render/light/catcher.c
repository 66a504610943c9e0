#include "render/light/catcher.h"

#include "render/light/catch_tiles.h"

G_STATIC_ASSERT((int)CAUGHT_TILE_SIDE == (int)TILE_SIDE);

struct Catcher {
    const SetGeometry *geometry;
    Lattice lattice;
    CaughtPixels pixels;
};

Catcher *catcher_new(const Scene *scene) {
    if (!scene_has_catcher(scene))
        return NULL;
    Lattice lattice = lattice_new(scene->size);
    int columns = tiles_for(scene->size[0]);
    CaughtPixels pixels = {lattice.step,
                           columns * TILE_SIDE / lattice.step + 1,
                           lattice.rows,
                           columns,
                           tiles_for(scene->size[1]),
                           .slices = g_array_new(false, false, sizeof(CaughtSlice))};
    Catcher catcher = {set_geometry_acquire(scene), lattice, pixels};
    return g_memdup2(&catcher, sizeof catcher);
}

static void forget_slices(CaughtPixels *pixels) {
    for (guint number = 0; number < pixels->slices->len; number++) {
        CaughtSlice *slice = &g_array_index(pixels->slices, CaughtSlice, number);
        for (int i = 0; i < pixels->tile_columns * pixels->tile_rows; i++) {
            g_free(slice->tiles[i].cells);
            g_free(slice->tiles[i].pixels);
        }
        g_free(slice->tiles);
        g_free(slice->planes);
    }
    g_array_set_size(pixels->slices, 0);
}

void catcher_free(Catcher *catcher) {
    forget_slices(&catcher->pixels);
    g_array_unref(catcher->pixels.slices);
    lattice_clear(&catcher->lattice);
    set_geometry_release(catcher->geometry);
    g_free(catcher);
}

static float *planes_of(const Lattice *lattice, int columns) {
    size_t plane = (size_t)columns * (size_t)lattice->rows;
    float *planes = g_new0(float, CAUGHT_CHANNELS *plane);
    for (int y = 0; y < lattice->rows; y++)
        for (size_t channel = 0; channel < CAUGHT_CHANNELS; channel++)
            for (int x = 0; x < lattice->columns; x++)
                planes[channel * plane + (size_t)(y * columns + x)] =
                    lattice->values[y * lattice->columns + x].of[channel];
    return planes;
}

void catcher_add_slice(Catcher *catcher, Set *set, int slice, int slice_count, int threads) {
    CaughtPixels *pixels = &catcher->pixels;
    if (slice == 0)
        forget_slices(pixels);
    pixels->slice_count = slice_count;
    const Stage *stage = set->stage;
    if (set->gpu->error ||
        (stage->seen_lights->len == 0 && !(stage->shadows && stage->shadows->has_blockers)))
        return;
    g_autoptr(Spotting) spotting = spotting_new(stage, catcher->geometry);
    lattice_fill(&catcher->lattice, spotting, threads);
    CaughtSlice caught = {
        .tiles = g_new0(CaughtTile, (size_t)pixels->tile_columns * (size_t)pixels->tile_rows)};
    catch_tiles_fill(caught.tiles, &catcher->lattice, spotting,
                     samplings_find(&set->samplings, set->samples), threads);
    caught.planes = planes_of(&catcher->lattice, pixels->node_columns);
    g_array_append_val(pixels->slices, caught);
}

const CaughtPixels *catcher_pixels(const Catcher *catcher) {
    return catcher ? &catcher->pixels : NULL;
}
