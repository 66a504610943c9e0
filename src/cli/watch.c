// Files are polled by name, which also works for editors that save by renaming, and over a network.
#include "cli/watch.h"

#include <sys/stat.h>

#include "cli/interrupt.h"
#include "cli/print.h"
#include "cli/progress.h"

enum { POLL_MICROSECONDS = 100000 };

const Option watch_options[] = {
    {"watch", .help = "render again whenever the scene or a file that it uses is saved"},
    {0},
};

typedef struct {
    GHashTable *stamps; // by path. None is dropped: a broken scene does not say what it needs
    Progress *progress;
    atomic_bool *stop;
    gint64 last_poll;
    bool changed;
} Watch;

// A path that leads nowhere has a stamp too, so that its file is noticed when it is created.
static char *stamp_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    // A folder is watched for its arrival only, since frames may be written into it.
    if (S_ISDIR(status.st_mode))
        return g_strdup("folder");
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static void add_file(Watch *watch, const char *path) {
    if (!g_hash_table_contains(watch->stamps, path))
        g_hash_table_insert(watch->stamps, g_strdup(path), stamp_of(path));
}

// Whether a file has changed since the last poll.
static bool poll_files(Watch *watch) {
    bool changed = false;
    GHashTableIter entry;
    void *path = NULL;
    void *known = NULL;
    for (g_hash_table_iter_init(&entry, watch->stamps);
         g_hash_table_iter_next(&entry, &path, &known);) {
        char *stamp = stamp_of(path);
        changed |= !g_str_equal(stamp, known);
        g_hash_table_iter_replace(&entry, stamp);
    }
    watch->changed |= changed;
    watch->last_poll = g_get_monotonic_time();
    return changed;
}

static void notify(const Event *event, void *context) {
    Watch *watch = context;
    if (event->type == EVENT_INPUT)
        add_file(watch, event->path);
    // A save cuts a long render short.
    if (event->type == EVENT_FRAME &&
        g_get_monotonic_time() - watch->last_poll > POLL_MICROSECONDS && poll_files(watch))
        *watch->stop = true;
    progress_notify(event, watch->progress);
}

// Returns once the files have changed and then come to rest, since a save may take several steps.
static void wait_for_save(Watch *watch) {
    while (!interrupt_is_pending()) {
        g_usleep(POLL_MICROSECONDS);
        if (!poll_files(watch) && watch->changed)
            break;
    }
    watch->changed = false;
}

bool watch_or_render(const Arguments *arguments, const Request *request, GError **error) {
    if (!arguments_has(arguments, "watch"))
        return progress_run(arguments, job_render, request, error);
    if (g_strv_contains(request->scenes, "-"))
        return error_set(error, STATUS_BAD_INPUT, "--watch needs a file, not standard input");
    g_autoptr(GHashTable) stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Watch watch = {.stamps = stamps, .stop = interrupt_catch()};
    for (const char *const *path = request->scenes; *path; path++)
        add_file(&watch, *path);
    while (!interrupt_is_pending() && !ferror(stdout)) {
        *watch.stop = false;
        watch.progress = progress_new(arguments);
        g_autoptr(GError) failure = NULL;
        if (!job_render(request, &(Listener){notify, &watch}, &failure))
            print_error(failure);
        progress_free(watch.progress);
        if (failure && failure->code == STATUS_NO_OPENGL)
            return fail_silently(error, STATUS_NO_OPENGL);
        if (!*watch.stop && !arguments_has(arguments, "quiet"))
            fputs("waiting for a change (Ctrl-C ends)\n", stderr);
        if (!ferror(stdout))
            wait_for_save(&watch);
    }
    return true;
}
