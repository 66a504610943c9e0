#include "cli/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/events.h"
#include "cli/interrupt.h"
#include "cli/print.h"

enum { USUAL_COLUMNS = 80, WIDEST_BAR = 40, REDRAW_MICROSECONDS = 50000 };

const Option progress_options[] = {
    {"quiet", NULL, "print only warnings and errors", 'q'},
    {"json", .help = "print one JSON object for each event on standard output"},
    {0},
};

struct Progress {
    bool quiet, json, terminal;
    bool bar_shown;
    gint64 start, first_frame, last_redraw; // microseconds
    char *last_file;
    int files;
    char *first_leftover;
    int leftovers;
    char *last_error;
    GHashTable *warnings; // those that were shown
};

Progress *progress_new(const Arguments *arguments) {
    Progress *progress = g_new0(Progress, 1);
    progress->json = arguments_has(arguments, "json");
    progress->quiet = progress->json || arguments_has(arguments, "quiet");
    progress->terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    progress->warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return progress;
}

static void erase_bar(Progress *progress) {
    if (progress->bar_shown)
        fputs("\r\033[K", stderr);
    progress->bar_shown = false;
}

void progress_free(Progress *progress) {
    if (progress->bar_shown)
        fputc('\n', stderr);
    g_free(progress->last_file);
    g_free(progress->first_leftover);
    g_free(progress->last_error);
    g_hash_table_unref(progress->warnings);
    g_free(progress);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void append_time_left(GString *line, const Progress *progress, const Event *event) {
    // The first frame pays for the shaders, so the pace is taken from the later ones.
    if (event->done < 2)
        return;
    double pace = (double)(g_get_monotonic_time() - progress->first_frame) / (event->done - 1);
    gint64 seconds = (gint64)(pace * (event->total - event->done) / G_USEC_PER_SEC + 0.5);
    int minutes = (int)(seconds / 60);
    if (minutes >= 60)
        g_string_append_printf(line, "  %d:%02d", minutes / 60, minutes % 60);
    else
        g_string_append_printf(line, "  %d", minutes);
    g_string_append_printf(line, ":%02d left", (int)(seconds % 60));
}

static void draw_bar(Progress *progress, const Event *event, int done) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int columns = window.ws_col ? window.ws_col : USUAL_COLUMNS;
    int width = MIN(columns / 3, WIDEST_BAR);
    g_autoptr(GString) line = g_string_new("[");
    for (int i = 0; i < width; i++)
        g_string_append_c(line, i < (gint64)done * width / event->total ? '#' : '-');
    g_string_append_printf(line, "] %d/%d", done, event->total);
    if (event->type == EVENT_FRAME)
        append_time_left(line, progress, event);
    g_string_append_printf(line, "  %s", event->shot);
    if (event->type == EVENT_SIMULATING)
        g_string_append_printf(line, ": simulating %s", event->element);
    // A line that wraps could not be drawn over.
    fprintf(stderr, "\r%.*s\033[K", columns - 1, line->str);
    progress->bar_shown = true;
    progress->last_redraw = g_get_monotonic_time();
}

static void show_frame(Progress *progress, const Event *event) {
    gint64 now = g_get_monotonic_time();
    if (event->done == 1)
        progress->first_frame = now;
    if (!progress->terminal)
        fprintf(stderr, "%s: frame %d (%d/%d)\n", event->shot, event->frame, event->done,
                event->total);
    else if (now - progress->last_redraw > REDRAW_MICROSECONDS || event->done == event->total)
        draw_bar(progress, event, event->done);
}

static void show_simulating(Progress *progress, const Event *event) {
    if (progress->terminal)
        draw_bar(progress, event, event->done);
    else
        fprintf(stderr, "%s: simulating %s (step %d/%d)\n", event->shot, event->element,
                event->done, event->total);
}

static void show_finish(const Progress *progress, const Event *event) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s: %d frame%s in %.1f s", event->shot, event->total,
                    plural(event->total),
                    (double)(g_get_monotonic_time() - progress->start) / G_USEC_PER_SEC);
    if (event->done)
        g_string_append_printf(line, ", %d already there", event->done);
    if (progress->files == 1)
        g_string_append_printf(line, ": %s", progress->last_file);
    else if (progress->files)
        g_string_append_printf(line, ": %s and %d more", progress->last_file, progress->files - 1);
    fprintf(stderr, "%s\n", line->str);
}

static void replace_text(char **text, const char *value) {
    g_free(*text);
    *text = g_strdup(value);
}

static void show_progress(Progress *progress, const Event *event) {
    switch (event->type) {
    case EVENT_START:
        progress->start = g_get_monotonic_time();
        progress->files = 0;
        if (progress->terminal && event->total)
            draw_bar(progress, event, 0);
        break;
    case EVENT_FILE:
        if (!progress->files++ || event->whole_shot)
            replace_text(&progress->last_file, event->path);
        break;
    case EVENT_FRAME:
        show_frame(progress, event);
        break;
    case EVENT_SIMULATING:
        show_simulating(progress, event);
        break;
    case EVENT_FINISH:
        erase_bar(progress);
        show_finish(progress, event);
        break;
    case EVENT_VERIFIED:
        fflush(stdout);
        fprintf(stderr, "%s: %d of %d file%s whole and current\n", event->shot, event->done,
                event->total, plural(event->total));
        break;
    default:
        break;
    }
}

static void warn_of_leftovers(Progress *progress) {
    erase_bar(progress);
    if (progress->leftovers == 1)
        fprintf(stderr, "fulmen: warning: %s is left over from an earlier render\n",
                progress->first_leftover);
    else
        fprintf(stderr, "fulmen: warning: %s and %d more are left over from an earlier render\n",
                progress->first_leftover, progress->leftovers - 1);
    progress->leftovers = 0;
}

static void show_problem(Progress *progress, const Event *event) {
    if (event->type == EVENT_LEFTOVER) {
        if (!progress->leftovers++)
            replace_text(&progress->first_leftover, event->path);
        return;
    }
    if (progress->leftovers)
        warn_of_leftovers(progress);
    if (event->type == EVENT_FAULT && !progress->json)
        printf("%s %s\n", event->fault, event->path);
    // A scene's variations all share its mistakes.
    if (event->type == EVENT_WARNING &&
        g_hash_table_add(progress->warnings, g_strdup(event->message))) {
        erase_bar(progress);
        print_warning(event->message);
    }
    if (event->type == EVENT_ERROR && g_strcmp0(event->error->message, progress->last_error) != 0) {
        erase_bar(progress);
        print_error(event->error);
        replace_text(&progress->last_error, event->error->message);
    }
}

void progress_notify(const Event *event, void *context) {
    Progress *progress = context;
    if (progress->json)
        events_print(event);
    if (progress->json && ferror(stdout))
        *interrupt_catch() = true;
    show_problem(progress, event);
    if (!progress->quiet)
        show_progress(progress, event);
}

bool progress_run(const Arguments *arguments, JobFunction job, const Request *request,
                  GError **error) {
    g_autoptr(Progress) progress = progress_new(arguments);
    bool done = job(request, &(Listener){progress_notify, progress}, error);
    if (!progress->json || !ferror(stdout))
        return done;
    g_clear_error(error);
    return error_set(error, STATUS_WRITE_FAILED, "cannot write events to standard output");
}
