#include "effect/gas/checkpoints.h"

#include <glib/gstdio.h>
#include <libdeflate.h>
#include <utime.h>

#include "effect/gas/settings.h"
#include "image/whole_file.h"

#define NAME_PATTERN "????????????????????????????????.gas"

enum { ABANDONED_SECONDS = 24 * 3600 };

// The slots and the packed bricks follow it.
typedef struct {
    Digest step;
    SnapshotHeader snapshot;
    uint32_t crc; // of all the rest
} FileHeader;

static char *path_of(Digest step) {
    GString *path = g_string_new(gas_settings()->folder);
    g_string_append_c(path, '/');
    for (size_t i = 0; i < sizeof step.bytes; i++)
        g_string_append_printf(path, "%02x", step.bytes[i]);
    return g_string_free(g_string_append(path, ".gas"), false);
}

static size_t slot_bytes(IntQuad size) {
    return sizeof(int) * (size_t)place_count(size);
}

static size_t packed_bytes(const Snapshot *snapshot) {
    return (size_t)(snapshot->bricks.end - 1) * sizeof(PackedBrick);
}

static uint32_t crc_of(const Snapshot *snapshot) {
    uint32_t crc = libdeflate_crc32(0, &snapshot->header, sizeof snapshot->header);
    crc = libdeflate_crc32(crc, snapshot->bricks.slots, slot_bytes(snapshot->bricks.size));
    return libdeflate_crc32(crc, snapshot->packed + 1, packed_bytes(snapshot));
}

static Snapshot *read_stream(FILE *stream, Digest step, IntQuad size) {
    FileHeader header;
    if (fread(&header, sizeof header, 1, stream) != 1 ||
        memcmp(&header.step, &step, sizeof step) != 0)
        return NULL;
    Bricks bricks = bricks_new(size);
    bool is_whole = fread(bricks.slots, slot_bytes(size), 1, stream) == 1;
    bricks_number(&bricks);
    g_autoptr(Snapshot) snapshot = snapshot_new(header.snapshot, bricks);
    snapshot->step = step;
    size_t bytes = packed_bytes(snapshot);
    is_whole = is_whole && fread(snapshot->packed + 1, 1, bytes, stream) == bytes;
    return is_whole && crc_of(snapshot) == header.crc ? g_steal_pointer(&snapshot) : NULL;
}

Snapshot *checkpoint_read(Digest step, IntQuad size) {
    if (!gas_settings()->folder)
        return NULL;
    g_autofree char *path = path_of(step);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return NULL;
    Snapshot *snapshot = read_stream(stream, step, size);
    fclose(stream);
    if (snapshot)
        g_utime(path, NULL);
    return snapshot;
}

typedef struct {
    char *path;
    int64_t bytes;
    double used;
} CachedFile;

static int used_later(const void *first, const void *second) {
    const CachedFile *a = first;
    const CachedFile *b = second;
    return (a->used < b->used) - (a->used > b->used);
}

// Only files with a checkpoint's name are touched, and the unfinished ones of a killed process.
static void trim_folder(void) {
    const GasSettings *settings = gas_settings();
    g_autoptr(GDir) folder = g_dir_open(settings->folder, 0, NULL);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(CachedFile));
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        bool is_unfinished = g_pattern_match_simple(".fulmen-*.part", name);
        if (!is_unfinished && !g_pattern_match_simple(NAME_PATTERN, name))
            continue;
        g_autofree char *path = g_build_filename(settings->folder, name, NULL);
        GStatBuf status;
        if (g_stat(path, &status) != 0)
            continue;
        if (is_unfinished && time(NULL) - status.st_mtime > ABANDONED_SECONDS)
            g_unlink(path);
        if (!is_unfinished)
            g_array_append_vals(files,
                                &(CachedFile){g_steal_pointer(&path), status.st_size,
                                              (double)status.st_mtim.tv_sec +
                                                  1e-9 * (double)status.st_mtim.tv_nsec},
                                1);
    }
    g_array_sort(files, used_later);
    int64_t bytes = 0;
    for (guint i = 0; i < files->len; i++) {
        CachedFile *file = &g_array_index(files, CachedFile, i);
        bytes += file->bytes;
        if (bytes > settings->most_bytes)
            g_unlink(file->path);
        g_free(file->path);
    }
}

static bool write_file(const Snapshot *snapshot, GError **error) {
    g_autofree char *path = path_of(snapshot->step);
    g_autoptr(WholeFile) file = whole_file_open(path, error);
    if (!file)
        return false;
    FILE *stream = whole_file_stream(file);
    fwrite(&(FileHeader){snapshot->step, snapshot->header, crc_of(snapshot)}, sizeof(FileHeader), 1,
           stream);
    fwrite(snapshot->bricks.slots, slot_bytes(snapshot->bricks.size), 1, stream);
    fwrite(snapshot->packed + 1, 1, packed_bytes(snapshot), stream);
    return whole_file_commit(file, error);
}

void checkpoint_write(const Snapshot *snapshot) {
    static atomic_bool has_warned;
    const GasSettings *settings = gas_settings();
    if (!settings->folder || (int64_t)snapshot_bytes(snapshot) > settings->most_bytes)
        return;
    g_autoptr(GError) error = NULL;
    if (write_file(snapshot, &error)) {
        trim_folder();
    } else if (settings->warn && !atomic_exchange(&has_warned, true)) {
        g_autofree char *message =
            g_strdup_printf("the gas goes on without checkpoints: %s", error->message);
        settings->warn(settings->context, message);
    }
}
