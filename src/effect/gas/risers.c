#include "effect/gas/risers.h"

#include "base/parallel.h"

// A source that lies right on a surface covers the first free cell by more than this.
static const float LEAST_SHARE = 0.1F;

// A source is thin if it ends within this many cells on both sides of a solid one.
enum { THIN_REACH = 4 };

// All but downwards. What is hot rises from under a holdout by itself.
static const IntQuad WAYS[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

typedef struct {
    const Drive *drive;
    const Bricks *bricks;
    const GPtrArray *lists;
    Coverage **coverage; // by slot; NULL where no source is near a solid
} Search;

static bool is_near_solid(const Solids *solids, IntQuad place) {
    for (int side = 0; side < SIDES; side++)
        if (solids_brick(solids, brick_beside(place, side)))
            return true;
    return solids_brick(solids, place);
}

static void cover_brick(void *context, int slot) {
    const Search *search = context;
    IntQuad place = search->bricks->links[slot].place;
    if (!search->lists->pdata[slot] || !is_near_solid(search->drive->solids, place))
        return;
    search->coverage[slot] = g_new0(Coverage, 1);
    stamps_cover(search->drive, search->lists->pdata[slot], place, search->coverage[slot]);
}

static float share_at(const Search *search, IntQuad cell) {
    const Coverage *coverage = search->coverage[bricks_slot(search->bricks, cell >> 3)];
    return coverage ? coverage->shares[number_in_brick(cell)] : 0;
}

static void add_riser(const Search *search, IntQuad cell, IntQuad way, int emission,
                      GArray *risers) {
    const Solids *solids = search->drive->solids;
    IntQuad wall = cell - way;
    if (!solids_hold(solids, wall) || share_at(search, wall + way * THIN_REACH) > 0.5F ||
        share_at(search, wall - way * (THIN_REACH - 1)) > 0.5F)
        return;
    int most = (int)glm_clamp(0.15F * search->drive->conditions.length - 1, 2, 6);
    most /= way[1] ? 1 : 2; // air rises along a side, and feeds it
    int length = 0;
    while (length < most && !solids_hold(solids, cell + way * (length + 1)))
        length++;
    Stamp stamp = {.emission = emission};
    for (int axis = 0; axis < 3; axis++) {
        stamp.from.raw[axis] = (float)cell[axis];
        stamp.travel.raw[axis] = (float)(way[axis] * length);
    }
    g_array_append_val(risers, stamp);
}

static int by_emission(const void *first, const void *second) {
    return ((const Stamp *)first)->emission - ((const Stamp *)second)->emission;
}

static GArray *find_risers(const Drive *drive, const Bricks *bricks, const GPtrArray *lists) {
    GArray *risers = g_array_new(false, false, sizeof(Stamp));
    g_autofree Coverage **coverage = g_new0(Coverage *, (size_t)bricks->end);
    Search search = {drive, bricks, lists, coverage};
    if (drive->solids->has_any)
        parallel_for(1, bricks->end, 16, cover_brick, &search);
    for (int slot = 1; slot < bricks->end; slot++)
        for (int i = 0; coverage[slot] && i < BRICK_CELLS; i++) {
            IntQuad cell = bricks->links[slot].place * GAS_BRICK + cell_in_brick(i);
            if (coverage[slot]->shares[i] <= LEAST_SHARE || solids_hold(drive->solids, cell))
                continue;
            for (size_t way = 0; way < G_N_ELEMENTS(WAYS); way++)
                add_riser(&search, cell, WAYS[way],
                          (int)drive->emissions->len + coverage[slot]->emissions[i], risers);
        }
    for (int slot = 1; slot < bricks->end; slot++)
        g_free(coverage[slot]);
    g_array_sort(risers, by_emission);
    return risers;
}

Drive drive_with_risers(const Drive *drive, const Bricks *bricks, const GPtrArray *lists) {
    g_autoptr(GArray) risers = find_risers(drive, bricks, lists);
    Drive raised = *drive;
    raised.solids = solids_acquire(drive->solids);
    raised.stamps = g_array_append_vals(g_array_copy(drive->stamps), risers->data, risers->len);
    raised.emissions = g_array_copy(drive->emissions);
    for (guint i = 0; i < drive->emissions->len; i++) {
        Emission emission = g_array_index(drive->emissions, Emission, i);
        emission.type = SHAPE_POINT;
        emission.expansion = emission.inherit = 0;
        g_array_append_val(raised.emissions, emission);
    }
    return raised;
}
