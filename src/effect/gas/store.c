#include "effect/gas/store.h"

// Time that only runs on needs few snapshots, and fresh memory is slow. So the store starts with
// room for few, and makes more whenever one that it has lately dropped is made again.
enum { MOST_BYTES = 256 << 20, MOST_ENTRIES = 2048, FIRST_ENTRIES = 6, LEAST_ENTRIES = 2 };
enum { REMEMBERED = 4096, LANDMARK_STEPS = 8, GRACE = 4 };

typedef struct {
    SnapshotName name;
    const Snapshot *snapshot;
    int64_t used;  // when it last was, by the store's count of uses
    int64_t grace; // for how much longer than others it stays
} Entry;

static struct {
    GMutex mutex;
    GHashTable *entries;
    size_t bytes;
    int64_t uses;
    guint room;                // in entries
    guint dropped[REMEMBERED]; // hashes of names, each at its remainder
} store;

static guint hash_name(const void *name) {
    guint hash = 0;
    memcpy(&hash, name, sizeof hash);
    return hash + (guint)((const SnapshotName *)name)->ticks;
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
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    Entry *entry = store.entries ? g_hash_table_lookup(store.entries, &name) : NULL;
    if (!entry)
        return NULL;
    entry->used = ++store.uses;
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
        double staleness = (double)(store.uses - entry->used) / (double)entry->grace;
        if (staleness > most) {
            most = staleness;
            stalest = entry;
        }
    }
    g_assert(stalest);
    store.dropped[hash_name(stalest) % REMEMBERED] = hash_name(stalest);
    g_hash_table_remove(store.entries, stalest);
}

// The mutex is held.
static void add_entry(const Snapshot *snapshot, int grace) {
    if (!store.entries)
        store.entries = g_hash_table_new_full(hash_name, names_are_equal, free_entry, NULL);
    store.room = MAX(store.room, FIRST_ENTRIES);
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){snapshot_name(snapshot), snapshot_acquire(snapshot), ++store.uses, grace};
    store.bytes += snapshot_bytes(snapshot);
    g_hash_table_add(store.entries, entry);
    while (g_hash_table_size(store.entries) >
           (store.bytes > MOST_BYTES ? LEAST_ENTRIES : store.room))
        drop_stalest();
}

void store_keep(int number, int wanted, const Snapshot *snapshot) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    SnapshotName name = snapshot_name(snapshot);
    if (store.dropped[hash_name(&name) % REMEMBERED] == hash_name(&name))
        store.room = MIN(2 * store.room, MOST_ENTRIES);
    bool is_landmark = name.ticks == 0 && number % LANDMARK_STEPS == 0 &&
                       store.room > FIRST_ENTRIES && snapshot_bytes(snapshot) < MOST_BYTES / 8;
    if (is_landmark)
        add_entry(snapshot, number % (4 * LANDMARK_STEPS) == 0 ? 16 * GRACE : 2 * GRACE);
    else if (wanted - number < LANDMARK_STEPS)
        add_entry(snapshot, wanted - number > 1 ? 1 : GRACE);
    else
        store.dropped[hash_name(&name) % REMEMBERED] = hash_name(&name);
}

void store_restore(const Snapshot *snapshot) {
    g_autoptr(Snapshot) found = snapshot ? (Snapshot *)store_find(snapshot_name(snapshot)) : NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    if (snapshot && !found)
        add_entry(snapshot, GRACE);
}

void store_make_room(size_t bytes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    while (store.entries && g_hash_table_size(store.entries) > 1 &&
           store.bytes + bytes > MOST_BYTES)
        drop_stalest();
}

void store_empty(void) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store.mutex);
    g_clear_pointer(&store.entries, g_hash_table_unref);
}
