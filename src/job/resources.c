#include "job/resources.h"

#include <glib.h>
#include <math.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

enum { RENDERER_BYTES_A_PIXEL = 50 };

// Frames with so many layers take long to draw, and gain little from a queue behind them.
static const double MOST_PICTURE_BYTES_A_THREAD = 512 << 20;

// The word at `index` in a file. A missing file, "max" and -1 all mean that there is no limit.
static double read_limit(const char *folder, const char *name, int index) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return INFINITY;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    double limit = index < (int)g_strv_length(words) ? g_ascii_strtod(words[index], NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

// Reads the files of both versions of control groups. fmin drops the NaN of two absent limits.
static void apply_group(const char *folder, Resources *resources) {
    double cpus = fmin(read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1),
                       read_limit(folder, "cpu.cfs_quota_us", 0) /
                           read_limit(folder, "cpu.cfs_period_us", 0));
    resources->threads = (int)fmax(1, fmin(resources->threads, ceil(cpus)));
    resources->memory =
        fmin(resources->memory, fmin(read_limit(folder, "memory.max", 0),
                                     read_limit(folder, "memory.limit_in_bytes", 0)));
}

// A line is "ID:CONTROLLERS:PATH". The limits of every group on that path hold.
static void apply_hierarchy(const char *root, const char *line, Resources *resources) {
    g_auto(GStrv) parts = g_strsplit(line, ":", 3);
    if (g_strv_length(parts) < 3)
        return;
    for (char *end = strchr(parts[2], '\0'); end; end = strrchr(parts[2], '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(root, "sys/fs/cgroup", parts[1], parts[2], NULL);
        apply_group(folder, resources);
    }
}

Resources resources_available(const char *root) {
    cpu_set_t cpus;
    Resources resources = {
        .threads = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus)
                                                                 : (int)g_get_num_processors(),
        .memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
    };
    g_autofree char *path = g_build_filename(root, "proc/self/cgroup", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL))
        lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; line && *line; line++)
        apply_hierarchy(root, *line, &resources);
    return resources;
}

// A software driver draws a frame in serial and parallel stretches, so several frames at once
// keep the cores busy. Renderers may take half of the memory, and finished pictures a quarter.
Concurrency resources_concurrency(Resources resources, Workload workload) {
    int wanted = workload.several_renderers ? MIN(resources.threads, 2 + resources.threads / 4) : 1;
    double fitting = resources.memory / 2 / (workload.pixels * RENDERER_BYTES_A_PIXEL);
    double frames = resources.memory / 4 / workload.bytes;
    frames =
        fmin(frames, fmax(2, MOST_PICTURE_BYTES_A_THREAD * resources.threads / workload.bytes));
    int renderers = (int)fmax(1, fmin(MIN(wanted, workload.frames), fmin(fitting, frames)));
    double in_flight = fmin(renderers + resources.threads, frames);
    return (Concurrency){renderers, (int)fmax(renderers, in_flight), (int)fmin(frames, G_MAXINT)};
}
