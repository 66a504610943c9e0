#include "render/gas/slabs.h"

typedef struct {
    float nearest, farthest;
    int slabs;
} Stretch;

static int nearer_first(const void *first, const void *second) {
    const Stretch *a = first;
    const Stretch *b = second;
    return (a->nearest > b->nearest) - (a->nearest < b->nearest);
}

// Joins those that overlap, and then the closest, until each can have a slab.
static void join_stretches(GArray *stretches) {
    while (stretches->len > 1) {
        Stretch *all = (Stretch *)stretches->data;
        guint closest = 0;
        for (guint i = 1;
             i + 1 < stretches->len && all[closest + 1].nearest > all[closest].farthest; i++)
            if (all[i + 1].nearest - all[i].farthest <
                all[closest + 1].nearest - all[closest].farthest)
                closest = i;
        if (stretches->len <= MOST_SLABS && all[closest + 1].nearest > all[closest].farthest)
            return;
        all[closest].farthest = fmaxf(all[closest].farthest, all[closest + 1].farthest);
        g_array_remove_index(stretches, closest + 1);
    }
}

static float thickness_of(const Stretch *stretch) {
    return (stretch->farthest - stretch->nearest) / (float)stretch->slabs;
}

void slabs_lay_out(const GArray *extents, vec4s slabs[MOST_SLABS]) {
    g_autoptr(GArray) stretches = g_array_new(false, false, sizeof(Stretch));
    for (guint i = 0; i < extents->len; i++) {
        const GasExtent *extent = &g_array_index(extents, GasExtent, i);
        g_array_append_vals(stretches, &(Stretch){extent->nearest, extent->farthest, 1}, 1);
    }
    g_array_sort(stretches, nearer_first);
    join_stretches(stretches);
    Stretch *all = (Stretch *)stretches->data;
    for (guint given = stretches->len; given < MOST_SLABS; given++) {
        Stretch *thickest = all;
        for (guint i = 1; i < stretches->len; i++)
            thickest = thickness_of(&all[i]) > thickness_of(thickest) ? &all[i] : thickest;
        thickest->slabs++;
    }
    for (const Stretch *stretch = all; stretch < all + stretches->len; stretch++) {
        float thickness = fmaxf(thickness_of(stretch), FLT_MIN);
        for (int i = 0; i < stretch->slabs; i++) {
            float start = stretch->nearest + (float)i * thickness;
            *slabs++ = (vec4s){{start, 1 / thickness, start + thickness, 0}};
        }
    }
}
