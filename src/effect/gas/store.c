#include "effect/gas/store.h"

enum { MOST_BYTES = 256 << 20, MOST_ENTRIES = 2048, LEAST_ENTRIES = 2 };

typedef struct {
    SnapshotName name;
    const Snapshot *snapshot;
    int64_t used;  // when it last was, as a count of the snapshots kept
    int64_t grace; // for how much longer than others it stays
} Entry;

static struct {
    GMutex mutex;
    GHashTable *entries;
    size_t bytes;
    int64_t kept;
} store;

static guint hash_name(const void *name) {
    guint hash = 0;
    memcpy(&hash, name, sizeof hash);
    return hash;
}

static gboolean names_are_equal(const void *first, const void *second) {
    return memcmp(first, second, sizeof(SnapshotName)) == 0;
}

static void free_entry(void *data) {
    Entry *entry = data;
    store.bytes -= snapshot_bytes(entry->snapshot);
    snapshot_release(entry->snapshot);
    g_free(entry);
}

const Snapshot *store_find(SnapshotName name) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    Entry *entry = store.entries ? g_hash_table_lookup(store.entries, &name) : NULL;
    if (!entry)
        return NULL;
    entry->used = store.kept;
    return snapshot_acquire(entry->snapshot);
}

// Age counts for less in what has grace, so the kept steps thin out into the past.
static void drop_stalest(void) {
    const Entry *stalest = NULL;
    double most = -1;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, store.entries);
    for (void *data = NULL; g_hash_table_iter_next(&iterator, &data, NULL);) {
        const Entry *entry = data;
        double staleness = (double)(store.kept - entry->used) / (double)entry->grace;
        if (staleness > most) {
            most = staleness;
            stalest = entry;
        }
    }
    g_hash_table_remove(store.entries, stalest);
}

void store_keep(SnapshotName name, int number, const Snapshot *snapshot) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    if (!store.entries)
        store.entries = g_hash_table_new_full(hash_name, names_are_equal, free_entry, NULL);
    Entry *entry = g_new(Entry, 1);
    int grace = name.ticks ? 1 : number % 32 == 0 ? 16 : number % 8 == 0 ? 4 : 1;
    *entry = (Entry){name, snapshot_acquire(snapshot), ++store.kept, grace};
    store.bytes += snapshot_bytes(snapshot);
    g_hash_table_add(store.entries, entry);
    while (g_hash_table_size(store.entries) >
           (store.bytes > MOST_BYTES ? LEAST_ENTRIES : MOST_ENTRIES))
        drop_stalest();
}

void store_empty(void) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    g_clear_pointer(&store.entries, g_hash_table_unref);
}
