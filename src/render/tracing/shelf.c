#include "render/tracing/shelf.h"

#include <string.h>

#include "base/hash.h"

G_STATIC_ASSERT(sizeof(RunName) == sizeof(RunTexels) + 3 * sizeof(double));

G_LOCK_DEFINE_STATIC(shelves);
static GHashTable *shelves; // by emitter

static guint hash_name(const void *data) {
    const RunName *name = data;
    return hash_child(name->run.key ^ (uint32_t)name->copy, name->run.first);
}

static gboolean names_equal(const void *first, const void *second) {
    return memcmp(first, second, sizeof(RunName)) == 0;
}

static void run_free(void *data) {
    KeptRun *run = data;
    for (int i = 0; run->trajectories && i < run->name.length; i++)
        trajectory_clear(&run->trajectories[i]);
    g_free(run->trajectories);
    g_free(run->spots);
    g_free(run);
}

Shelf *shelf_acquire(const Emitter *emitter) {
    G_LOCK(shelves);
    shelves = shelves ? shelves : g_hash_table_new(NULL, NULL);
    Shelf *shelf = g_hash_table_lookup(shelves, emitter);
    if (!shelf) {
        shelf = g_new0(Shelf, 1);
        g_mutex_init(&shelf->lock);
        shelf->runs = g_hash_table_new_full(hash_name, names_equal, NULL, run_free);
        g_hash_table_insert(shelves, (void *)emitter, shelf);
    }
    g_atomic_int_inc(&shelf->users);
    G_UNLOCK(shelves);
    return shelf;
}

void shelf_release(const Emitter *emitter) {
    G_LOCK(shelves);
    Shelf *shelf = g_hash_table_lookup(shelves, emitter);
    if (g_atomic_int_dec_and_test(&shelf->users)) {
        g_hash_table_remove(shelves, emitter);
        g_hash_table_unref(shelf->runs);
        g_mutex_clear(&shelf->lock);
        g_free(shelf);
    }
    G_UNLOCK(shelves);
}

static gboolean is_stale(G_GNUC_UNUSED void *name, void *run, void *data) {
    Shelf *shelf = data;
    return ((KeptRun *)run)->last_tick <
           shelf->ticks - 2 * (int64_t)g_atomic_int_get(&shelf->users);
}

void shelf_tick(Shelf *shelf) {
    g_mutex_lock(&shelf->lock);
    shelf->ticks++;
    g_hash_table_foreach_remove(shelf->runs, is_stale, shelf);
    g_mutex_unlock(&shelf->lock);
}

KeptRun *shelf_find(Shelf *shelf, const RunName *name, const Traits *traits) {
    KeptRun *run = g_hash_table_lookup(shelf->runs, name);
    if (!run) {
        size_t length = (size_t)name->length;
        run = g_new(KeptRun, 1);
        *run = (KeptRun){*name, .trajectories = g_new0(Trajectory, traits->is_traced ? length : 0),
                         .spots = g_new0(KeptSpot, traits->on_rig ? length : 0)};
        g_hash_table_insert(shelf->runs, &run->name, run);
    }
    run->last_tick = shelf->ticks;
    return run;
}
