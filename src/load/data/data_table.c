#include "load/data/data_table.h"

#include <math.h>
#include <string.h>

#include "load/assets/asset_files.h"
#include "load/assets/asset_text.h"
#include "load/yaml/spelling.h"

// The usual shape of a row is judged by this many.
enum { SAMPLE_ROWS = 1000 };

static int compare_counts(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

// The first row with as many numbers as most rows have, which a title or a setting has not; or -1.
static int find_typical_row(const Grid *grid) {
    int counts[SAMPLE_ROWS];
    int found = 0;
    for (int i = 0; i < grid->row_count && found < SAMPLE_ROWS; i++) {
        counts[found] = grid_count_numbers(grid, grid_row(grid, i));
        found += counts[found] > 0;
    }
    if (found == 0)
        return -1;
    qsort(counts, (size_t)found, sizeof *counts, compare_counts);
    int row = 0;
    while (grid_count_numbers(grid, grid_row(grid, row)) < counts[found / 2])
        row++;
    return row;
}

typedef struct {
    int words, numbers;
} Makeup;

// What a row holds in the columns where the typical one has numbers.
static Makeup makeup_of(const Grid *grid, const GridRow *row, const GArray *columns) {
    Makeup makeup = {0};
    for (guint i = 0; i < columns->len && g_array_index(columns, int, i) < row->width; i++) {
        Cell cell = cell_read(grid_cell(grid, row, g_array_index(columns, int, i)), 0);
        makeup.words += cell.kind == CELL_WORD;
        makeup.numbers += cell_is_numeric(cell);
    }
    return makeup;
}

// Returns the row after the header. NumPy and CloudCompare write the header as a comment.
static int find_header(DataTable *table, int typical) {
    const Grid *grid = &table->grid;
    g_autoptr(GArray) columns = g_array_new(false, false, sizeof(int));
    for (int column = 0; column < grid_row(grid, typical)->width; column++)
        if (cell_is_numeric(cell_read(grid_cell(grid, grid_row(grid, typical), column), 0)))
            g_array_append_val(columns, column);
    for (int i = typical - 1; i >= 0; i--) {
        const GridRow *row = grid_row(grid, i);
        Makeup makeup = makeup_of(grid, row, columns);
        if (makeup.words == 0 || makeup.numbers > 0)
            continue;
        if (row->is_comment) {
            if (!table->headers[0].line && row->width == grid_row(grid, typical)->width)
                table->headers[0] = *row;
            continue;
        }
        table->headers[0] = *row;
        if (i > 0 && !row[-1].is_comment &&
            makeup_of(grid, row - 1, columns).words == (int)columns->len)
            table->headers[1] = row[-1];
        return i + 1;
    }
    return 0;
}

// Leaves out comments, empty rows and any words below the last number.
static void keep_data(DataTable *table, int first) {
    Grid *grid = &table->grid;
    int end = grid->row_count;
    while (grid_count_numbers(grid, grid_row(grid, end - 1)) == 0)
        end--;
    int blank_line = 0;
    for (int i = first; i < end; i++) {
        const GridRow *row = grid_row(grid, i);
        if (row->is_comment)
            continue;
        // Dashes below the header may stand for no unit as well as for no value.
        bool is_dashes = table->row_count == 0 && *grid_cell(grid, row, 0) == '-' &&
                         grid_count_numbers(grid, row) == 0;
        if (row->width == 0 || is_dashes) {
            int *line = row->is_parted ? &table->empty_row_line : &blank_line;
            *line = *line ? *line : row->line;
            continue;
        }
        table->width = MAX(table->width, row->width);
        *grid_row(grid, table->row_count++) = *row;
    }
    if (table->width == 1 && blank_line)
        table->empty_row_line = blank_line;
}

// A separator within a cell would move all the cells after it.
static bool check_widths(DataTable *table, GError **error) {
    int named = MAX(table->headers[0].width, table->headers[1].width);
    for (int row = 0; named > 0 && table->width > named; row++) {
        int width = grid_row(&table->grid, row)->width;
        if (width > named)
            return data_table_error(table, row, error,
                                    "the row has %d cells, but the header in line %d has %d%s",
                                    width, table->headers[0].line, named,
                                    table->grid.separator == ','
                                        ? "; write decimals with a point, or put them in quotes"
                                        : "");
    }
    table->width = MAX(table->width, named);
    return true;
}

static char find_decimal_mark(const DataTable *table) {
    if (!memchr(table->grid.text, ',', table->grid.text_size))
        return '.';
    bool proves_point = false;
    bool proves_comma = false;
    for (int row = 0; row < table->row_count; row++) {
        for (int column = 0; column < grid_row(&table->grid, row)->width; column++) {
            char mark = cell_read(data_table_text(table, row, column), 0).decimal_mark;
            proves_point |= mark == '.';
            proves_comma |= mark == ',';
        }
    }
    if (proves_point != proves_comma)
        return proves_point ? '.' : ',';
    return 0;
}

bool data_table_parse(DataTable *table, Arena *arena, const AssetFile *file, GError **error) {
    *table = (DataTable){.path = file->path};
    g_autofree char *text = asset_text(file, error);
    int line = 1;
    if (!text || !grid_split(&table->grid, arena, text, &line, error)) {
        g_prefix_error(error, "%s:%d: ", file->path, line);
        return false;
    }
    int typical = find_typical_row(&table->grid);
    if (typical < 0)
        return error_set(error, STATUS_BAD_INPUT, "%s:1: it holds no rows of numbers", file->path);
    keep_data(table, find_header(table, typical));
    table->decimal_mark = find_decimal_mark(table);
    return check_widths(table, error);
}

static const void *read_table(Loader *loader, const char *path, G_GNUC_UNUSED const void *settings,
                              GError **error) {
    const AssetFile *file = asset_read(loader, path, error);
    DataTable *table = arena_allocate(loader->scratch, 1, sizeof *table);
    return file && data_table_parse(table, loader->scratch, file, error) ? table : NULL;
}

const DataTable *data_table_load(Loader *loader, const char *path, GError **error) {
    return asset_make_once(loader, path, "table", read_table, NULL, error);
}

const char *data_table_name(const DataTable *table, int column) {
    return grid_cell(&table->grid, &table->headers[0], column);
}

static bool is_named(const char *header, const char *name) {
    g_autofree char *spaced = g_strdup(header);
    // A no-break space, as pasted from a web page.
    for (char *space = spaced; (space = strstr(space, "\u00a0"));)
        space[0] = space[1] = ' ';
    g_autofree char *folded = g_utf8_casefold(spaced, -1);
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    bool whole = spelling_same(folded, wanted);
    folded[strcspn(folded, "([")] = 0;
    return *header && (whole || spelling_same(folded, wanted));
}

int data_table_find(const DataTable *table, const char *name, int from) {
    for (int column = from; column < table->width; column++)
        for (int i = 0; i < 2; i++)
            if (is_named(grid_cell(&table->grid, &table->headers[i], column), name))
                return column;
    return NO_COLUMN;
}

static char *list_columns(const DataTable *table) {
    GString *list = g_string_new(NULL);
    const int most_listed = 20;
    for (int column = 0; column < MIN(table->headers[0].width, most_listed); column++)
        g_string_append_printf(list, "%s'%.40s'", column ? ", " : "it has ",
                               data_table_name(table, column));
    g_string_append(list, table->headers[0].width > most_listed ? " and more" : "");
    g_string_append_printf(list, "%s, so give a %snumber from 1 to %d",
                           list->len ? "" : "it has no header", list->len ? "name or a " : "",
                           table->width);
    return g_string_free(list, false);
}

int data_table_column(const DataTable *table, const char *name, GError **error) {
    int line = MAX(table->headers[0].line, 1);
    int column = data_table_find(table, name, 0);
    int twin = column == NO_COLUMN ? NO_COLUMN : data_table_find(table, name, column + 1);
    gint64 number = 0;
    if (twin != NO_COLUMN) {
        error_set(error, STATUS_BAD_INPUT,
                  "%s:%d: columns %d and %d are both named '%.60s'; give the number of one",
                  table->path, line, column + 1, twin + 1, name);
        return NO_COLUMN;
    }
    if (column != NO_COLUMN)
        return column;
    if (g_ascii_string_to_signed(name, 10, 1, table->width, &number, NULL))
        return (int)number - 1;
    g_autofree char *columns = list_columns(table);
    error_set(error, STATUS_BAD_INPUT, "%s:%d: there is no column '%.60s'; %s", table->path, line,
              name, columns);
    return NO_COLUMN;
}

bool data_table_number(const DataTable *table, int row, int column, double *number,
                       GError **error) {
    const char *text = data_table_text(table, row, column);
    Cell cell = cell_read(text, table->decimal_mark);
    *number = cell.kind == CELL_GAP ? NAN : cell.number;
    // Semicolons part the cells where commas mark the decimals.
    if (cell.kind == CELL_AMBIGUOUS && table->grid.separator != ';')
        return data_table_error(table, row, error,
                                "the comma in '%s' may mark decimals or thousands; save the "
                                "table with decimal points and no thousands separators",
                                text);
    return cell.kind != CELL_WORD ||
           data_table_error(table, row, error, "'%.60s' in column %d is not a number%s", text,
                            column + 1, spelling_number_hint(text));
}

bool data_table_error(const DataTable *table, int row, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_set(error, STATUS_BAD_INPUT, "%s:%d: %s", table->path,
                     grid_row(&table->grid, row)->line, message);
}
