#include "load/data/row_times.h"

#include <string.h>

#include "load/yaml/spelling.h"
#include "scene/limits.h"

static bool is_used(int column, const int used[3]) {
    return column == used[0] || column == used[1] || column == used[2];
}

static int find_unused(const DataTable *table, const char *name, const int used[3]) {
    int column = data_table_find(table, name, 0);
    return is_used(column, used) ? NO_COLUMN : column;
}

// Counting rows would silently mistime a table that has a column such as "timestamp".
static bool check_rows_are_frames(const DataTable *table, const int used[3], GError **error) {
    for (int column = 0; column < table->width; column++) {
        const char *name = data_table_name(table, column);
        g_autofree char *lower = g_ascii_strdown(name, (gssize)strcspn(name, "(["));
        bool may_time = strstr(lower, "time") || strstr(lower, "frame") ||
                        spelling_find(lower, NAMES("t", "sec", "secs", "seconds", "ms")) >= 0;
        if (may_time && !is_used(column, used))
            return error_set(error, STATUS_BAD_INPUT,
                             "%s:%d: does the column '%.60s' time the rows? Give its name as "
                             "`time` or `frame`, or write `frame: row` for one row a frame",
                             table->path, table->headers[0].line, name);
    }
    return true;
}

// By the unit in brackets after the column's name, or in the row below the name.
static bool find_time_unit(const DataTable *table, RowTimes *times, GError **error) {
    static const char *const units[] = {"s",  "sec",  "secs",         "seconds",
                                        "ms", "msec", "milliseconds", NULL};
    const int first_small_unit = 4;
    const char *name = data_table_name(table, times->column);
    const char *bracket = strpbrk(name, "([");
    g_autofree char *unit =
        bracket ? g_strndup(bracket + 1, strcspn(bracket + 1, ")]")) : g_strdup(name);
    int index = spelling_find(unit, units);
    times->seconds = index >= first_small_unit ? 0.001 : 1;
    return !bracket || index >= 0 ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s:%d: '%.60s' is in neither s nor ms; give its name as `frame`, and its "
                     "units in a second as `fps`",
                     table->path, table->headers[0].line, name);
}

static bool find_column(const Block *settings, const DataTable *table, const int used[3],
                        RowTimes *times, GError **error) {
    const Node *time = block_get(settings, "time");
    const Node *frame = block_get(settings, "frame");
    times->counts_frames = !time;
    if (!time && block_has_keyword(settings, "frame"))
        return true;
    if (time || frame) {
        times->column = data_table_column(table, (time ? time : frame)->text, error);
        return times->column != NO_COLUMN;
    }
    if (!block_get(settings, "fps") && !block_get(settings, "first_frame"))
        times->column = find_unused(table, "time", used);
    times->counts_frames = times->column == NO_COLUMN;
    if (times->counts_frames)
        times->column = find_unused(table, "frame", used);
    return times->column != NO_COLUMN || check_rows_are_frames(table, used, error);
}

bool row_times_find(const Block *settings, const DataTable *table, const int used[3],
                    RowTimes *times, GError **error) {
    const TableSettings *chosen = settings->object;
    const Loader *loader = settings->loader;
    *times = (RowTimes){NO_COLUMN, .origin = chosen->start};
    if (!find_column(settings, table, used, times, error))
        return false;
    if (!times->counts_frames)
        return find_time_unit(table, times, error);
    // A placed scene's tables keep the frames of its own file.
    const Scene *own = loader->holder ? loader->scene : &loader->as_declared;
    int own_first = loader->holder ? loader->as_declared.first_frame : loader->scene->first_frame;
    times->seconds = block_get(settings, "fps")
                         ? (double)chosen->fps.denominator / chosen->fps.numerator
                         : scene_frame_seconds(own);
    double first = block_get(settings, "first_frame") ? chosen->first_frame : own_first;
    times->origin -= (first - (times->column == NO_COLUMN ? own_first : 0)) * times->seconds;
    return times->column != NO_COLUMN || !table->empty_row_line ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s:%d: with no `time` or `frame` column, this empty row may be a frame or "
                     "not; remove it, or write NaN in it",
                     table->path, table->empty_row_line);
}

bool row_times_read(const RowTimes *times, const DataTable *table, int row, double *time,
                    GError **error) {
    double number = row;
    if (times->column != NO_COLUMN && !data_table_number(table, row, times->column, &number, error))
        return false;
    if (isnan(number))
        return data_table_error(table, row, error, "the row has no %s",
                                times->counts_frames ? "frame" : "time");
    *time = times->origin + number * times->seconds;
    return fabs(*time) <= MOST_SECONDS ||
           data_table_error(table, row, error,
                            "the row is at %s seconds, and the limit is %s; shift it with `start`",
                            spelling_rough_words(*time).text, spelling_words(MOST_SECONDS).text);
}
