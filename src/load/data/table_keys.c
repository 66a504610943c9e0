// {file: TABLE, columns: [x, y, z]}: keys from the rows of a table.
#include "load/assets/asset_files.h"
#include "load/binding/field_text.h"
#include "load/data/pixel_track.h"
#include "load/data/reached_time.h"
#include "load/data/row_times.h"
#include "load/data/smoothing.h"
#include "load/data/source.h"
#include "load/types/number_types.h"

typedef struct {
    Block *settings;
    const Field *field;
    const DataTable *table;
    int columns[3], column_count;
    RowTimes times;
} Reading;

typedef struct {
    Key key;
    int row;
} TimedRow;

static bool is_place(const Field *field) {
    return field->type == &type_position || field->type == &type_vector;
}

static bool check_column_count(Block *settings, const Field *field, int count) {
    const char *name = block_get(settings, "column") ? "column" : "columns";
    if (block_get(settings, "pixels") && !is_place(field))
        return block_error(settings, "pixels",
                           "a track in pixels gives a place, which '%.60s' is not", field->name);
    if (block_get(settings, "pixels") && count != 2)
        return block_error(settings, name, "a track in pixels has two `columns`, for x and y");
    // One column of a colour holds a grey, a name or #rrggbb.
    return (field->type == &type_color && count == 1) ||
           spread_numbers(field->type, count, &(vec3s){0}) ||
           block_error(settings, name, "'%.60s' is %s, which %d %s", field->name, field->type->noun,
                       count, count == 1 ? "column cannot give" : "columns cannot give");
}

static bool open_columns(Reading *reading, const Node *names, GError **error) {
    Loader *loader = reading->settings->loader;
    reading->table =
        data_table_load(loader, asset_path(loader, block_get(reading->settings, "file")), error);
    for (int i = 0; reading->table && i < reading->column_count; i++) {
        const Node *name = names->type == NODE_LIST ? names->entries[i].value : names;
        reading->columns[i] = data_table_column(reading->table, name->text, error);
        if (reading->columns[i] == NO_COLUMN)
            return false;
    }
    return reading->table && row_times_find(reading->settings, reading->table, reading->columns,
                                            &reading->times, error);
}

// Its mistake is reported as if the cell were a field.
static bool read_color_word(const Reading *reading, int row, vec3s *color) {
    Loader *loader = reading->settings->loader;
    g_autofree char *place =
        g_strdup_printf("%s:%d", reading->table->path, grid_row(&reading->table->grid, row)->line);
    Node word = {NODE_TEXT, .place = block_get(reading->settings, "file")->place,
                 .text = data_table_text(reading->table, row, reading->columns[0])};
    return type_color.read(loader, &(Field){place, .type = &type_color}, &word, color);
}

// A gap gives NaN. `error` stays unset after a mistake that is reported already.
static bool read_value(const Reading *reading, int row, vec3s *value, GError **error) {
    const TableSettings *chosen = reading->settings->object;
    const Field *field = reading->field;
    bool is_one_color = field->type == &type_color && reading->column_count == 1;
    if (is_one_color &&
        cell_read(data_table_text(reading->table, row, reading->columns[0]), 0).kind == CELL_WORD) {
        bool valid = read_color_word(reading, row, value);
        *value = glms_vec3_add(glms_vec3_mul(*value, chosen->scale), chosen->offset);
        return valid;
    }
    double least = 0;
    double most = 0;
    field_range(field, &least, &most);
    for (int i = 0; i < reading->column_count; i++) {
        double number = 0;
        if (!data_table_number(reading->table, row, reading->columns[i], &number, error))
            return false;
        number = number * chosen->scale.raw[i] + chosen->offset.raw[i];
        // `scale` is a float, so a number may pass its bound by a rounding.
        if (number < least - 1e-6 * fabs(least) || number > most + 1e-6 * fabs(most) ||
            (field->above_least && number <= least)) {
            g_autofree char *range = field_describe_bound(field, number);
            return data_table_error(reading->table, row, error,
                                    "'%.60s' must be %s, not %g; `scale` and `offset` can fit it",
                                    field->name, range, number);
        }
        value->raw[i] = (float)number;
    }
    spread_numbers(is_one_color ? &type_number : field->type, reading->column_count, value);
    return true;
}

static int compare_rows(const void *first, const void *second) {
    const TimedRow *a = first;
    const TimedRow *b = second;
    return a->key.time == b->key.time ? a->row - b->row : (a->key.time > b->key.time) * 2 - 1;
}

// In order of time, without the gaps.
static bool read_rows(const Reading *reading, GArray *rows, GError **error) {
    for (int row = 0; row < reading->table->row_count; row++) {
        TimedRow timed = {.row = row};
        if (!read_value(reading, row, &timed.key.value, error))
            return false;
        if (glms_vec3_isnan(timed.key.value))
            continue;
        if (!row_times_read(&reading->times, reading->table, row, &timed.key.time, error))
            return false;
        g_array_append_val(rows, timed);
    }
    g_array_sort(rows, compare_rows);
    return rows->len > 0 ||
           data_table_error(reading->table, 0, error, "no row has a number in each of the columns");
}

// A row may be there twice. Returns the number of keys, or 0.
static int copy_keys(const DataTable *table, const GArray *rows, Key *keys, GError **error) {
    int count = 0;
    for (guint i = 0; i < rows->len; i++) {
        const TimedRow *row = &g_array_index(rows, TimedRow, i);
        if (count == 0 || row->key.time > keys[count - 1].time + 1e-9)
            keys[count++] = row->key;
        else if (!glms_vec3_eqv(row->key.value, keys[count - 1].value))
            return data_table_error(table, row->row, error,
                                    "the row is at the same time as line %d, but has another value",
                                    grid_row(&table->grid, row[-1].row)->line);
    }
    return count;
}

// Rows that fill a loop and come back to where they began lack only the step across its seam, which
// this adds. Returns whether the keys then span one period, and end as they begin.
static bool close_loop(Key *keys, int *count, double period) {
    float longest_step = 0;
    for (int i = 1; i < *count; i++)
        longest_step = fmaxf(longest_step, glms_vec3_distance(keys[i].value, keys[i - 1].value));
    const Key *last = &keys[*count - 1];
    if (*count < 3 || period == 0 || fabs(keys->time) > 1e-6)
        return false;
    double missing = period - last->time;
    if (missing < 1e-6)
        return missing > -1e-6 && glms_vec3_eqv(last->value, keys->value);
    if (missing > 1.5 * (last->time - last[-1].time) ||
        glms_vec3_distance(last->value, keys->value) > 1.5F * longest_step)
        return false;
    keys[(*count)++] = (Key){period, keys->value};
    return true;
}

static void warn_if_outside(const Reading *reading, const Key *keys, int count) {
    const Loader *loader = reading->settings->loader;
    double from = keys->time;
    double to = keys[count - 1].time;
    TimeRange shown = reached_in_frames(loader);
    if (count > 1 && !loader->holder && (from > shown.to || to < shown.from))
        block_warn(reading->settings, "file",
                   "%s runs from %g to %g seconds, which is in none of the scene's frames; set %s",
                   reading->table->path, from, to,
                   reading->times.counts_frames ? "`first_frame`" : "`start`");
}

// With `scale` or `offset`, the user has seen to the units.
static void warn_if_in_pixels(const Reading *reading) {
    Block *settings = reading->settings;
    const DataTable *table = reading->table;
    if (!is_place(reading->field) || block_get(settings, "pixels") ||
        block_get(settings, "scale") || block_get(settings, "offset"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(table->headers); i++)
        if (g_regex_match_simple("(^|[^a-z])(px|pixels?)[])]?$",
                                 grid_cell(&table->grid, &table->headers[i], reading->columns[0]),
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            block_warn(settings, "columns",
                       "%s is in pixels, but is read as units of the world; add `pixels: top_left` "
                       "or `pixels: bottom_left`",
                       table->path);
}

static bool make_table_keys(Block *settings, const Field *field, Value *value) {
    const TableSettings *chosen = settings->object;
    const Node *names = block_get(settings, block_get(settings, "column") ? "column" : "columns");
    if (!names)
        return block_error(settings, NULL, "'column' or 'columns' is missing");
    Reading reading = {settings, field, .columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN},
                       .column_count = MAX(names->count, 1)};
    if (!check_column_count(settings, field, reading.column_count))
        return false;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(TimedRow));
    bool is_read = open_columns(&reading, names, &error) && read_rows(&reading, rows, &error);
    Key *keys = is_read ? source_new_keys(settings, rows->len + 1) : NULL;
    int count = keys ? copy_keys(reading.table, rows, keys, &error) : 0;
    if (count == 0)
        return error && block_error(settings, "file", "%s", error->message);
    warn_if_outside(&reading, keys, count);
    warn_if_in_pixels(&reading);

    bool in_pixels = block_get(settings, "pixels");
    double period =
        in_pixels ? scene_period(settings->loader->scene) : keys_period(settings->loader);
    bool repeats = close_loop(keys, &count, period);
    smooth_keys(keys, count, chosen->smooth, repeats);
    *value = source_value(field, keys, count, reading.column_count == 1);
    value->ease = chosen->ease;
    value->smooth = chosen->path;
    if (!in_pixels)
        return true;
    keys = pixel_track_place(settings, value, &count);
    if (keys)
        *value = source_value(field, keys, count, false);
    return keys;
}

const Source table_source = {"table", &table_settings_table, NAMES("column", "columns", "pixels"),
                             false, make_table_keys};
