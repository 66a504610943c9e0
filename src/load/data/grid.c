#include "load/data/grid.h"

#include <csv.h>
#include <string.h>

#include "load/assets/asset_text.h"
#include "load/data/cell.h"
#include "load/yaml/spelling.h"

// The separator is judged by this much of the text.
enum { SAMPLE_BYTES = 1 << 16 };

typedef struct {
    char separator;
    GString *text;
    GArray *cells, *rows;
    GridRow row;
    bool is_open; // a row has begun, and a quote may carry it on into the next line
} Splitting;

static void add_cell(void *text, size_t length, void *context) {
    Splitting *splitting = context;
    int column = (int)splitting->cells->len - splitting->row.first_cell;
    if ((length == 0 && splitting->separator == ' ') || column > MOST_TABLE_COLUMNS)
        return;
    guint32 start = (guint32)splitting->text->len;
    g_array_append_val(splitting->cells, start);
    g_string_append_len(splitting->text, text, (gssize)length);
    g_string_append_c(splitting->text, 0);
    splitting->row.is_parted = column > 0;
    if (length > 0)
        splitting->row.width = column + 1;
}

static void end_row(G_GNUC_UNUSED int ending, void *context) {
    Splitting *splitting = context;
    g_array_append_val(splitting->rows, splitting->row);
    splitting->is_open = false;
}

// The length of the mark that makes a line a comment, or 0. A colour begins with # too, and so do
// a spreadsheet's errors.
static size_t comment_mark(const char *line) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    size_t indent = strspn(line, " ");
    line += indent;
    if (*line != '#')
        return line[0] == '/' && line[1] == '/' ? indent + 2 : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        if (strncmp(line, errors[i], strlen(errors[i])) == 0)
            return 0;
    return strspn(line + 1, "0123456789abcdefABCDEF") == 6 ? 0 : indent + strspn(line, "#");
}

static bool within_limits(const Splitting *splitting, GError **error) {
    const struct {
        guint count, most;
        const char *noun;
    } limits[] = {
        {splitting->rows->len, MOST_TABLE_ROWS, "rows"},
        {splitting->cells->len - (guint)splitting->row.first_cell, MOST_TABLE_COLUMNS, "columns"},
        {splitting->cells->len, MOST_TABLE_CELLS, "cells"}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        if (limits[i].count > limits[i].most)
            return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %s %s",
                             spelling_words(limits[i].most).text, limits[i].noun);
    return true;
}

// Line by line, so that each row knows its place. No line begins at `most_bytes` or later.
static bool split(Grid *grid, Arena *arena, char separator, const char *text, size_t most_bytes,
                  int *line, GError **error) {
    Splitting splitting = {separator, g_string_new(NULL),
                           g_array_new(false, false, sizeof(guint32)),
                           .rows = g_array_new(false, false, sizeof(GridRow))};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, SAMPLE_BYTES);
    bool valid = true;
    for (const char *next = text; valid && *next && (size_t)(next - text) < most_bytes; ++*line) {
        if (!splitting.is_open) {
            size_t mark = comment_mark(next);
            splitting.row = (GridRow){*line, (int)splitting.cells->len, .is_comment = mark > 0};
            splitting.is_open = true;
            next += mark;
        }
        const char *start = next;
        csv_parse(&parser, start, text_pass_line(&next), add_cell, end_row, &splitting);
        csv_parse(&parser, "\n", 1, add_cell, end_row, &splitting);
        if (splitting.is_open && splitting.row.is_comment)
            csv_fini(&parser, add_cell, end_row, &splitting);
        valid = within_limits(&splitting, error);
    }
    csv_free(&parser);
    *grid =
        (Grid){separator, .text_size = splitting.text->len, .row_count = (int)splitting.rows->len};
    grid->text = arena_adopt(arena, g_string_free(splitting.text, false));
    grid->cells = arena_adopt(arena, g_array_free(splitting.cells, false));
    grid->rows = arena_adopt(arena, g_array_free(splitting.rows, false));
    *line = splitting.row.line;
    return valid &&
           (!splitting.is_open || error_set(error, STATUS_BAD_INPUT, "a quote is never closed"));
}

int grid_count_numbers(const Grid *grid, const GridRow *row) {
    int count = 0;
    for (int column = 0; !row->is_comment && column < row->width; column++)
        count += cell_is_numeric(cell_read(grid_cell(grid, row, column), 0));
    return count;
}

// A tie goes to the earlier one, so "1,5;2,5" is two numbers with decimal commas.
static char find_separator(const char *text) {
    char best = ',';
    int most = 0;
    for (const char *separator = "\t;|, "; *separator; separator++) {
        g_autoptr(GPtrArray) arena = arena_new();
        Grid sample;
        int line = 1;
        split(&sample, arena, *separator, text, SAMPLE_BYTES, &line, NULL);
        int score = 0;
        for (int i = 0; i < sample.row_count; i++) {
            const GridRow *row = grid_row(&sample, i);
            int numbers = grid_count_numbers(&sample, row);
            score += 2 * numbers + (numbers > 0 && row->is_parted);
        }
        if (score > most)
            best = *separator;
        most = MAX(most, score);
    }
    return best;
}

bool grid_split(Grid *grid, Arena *arena, const char *text, int *line, GError **error) {
    const char *hint = text + (*text == '"');
    bool is_named = g_ascii_strncasecmp(hint, "sep=", 4) == 0 && hint[4] > 0;
    if (is_named)
        text_pass_line(&text);
    *line = 1 + is_named;
    return split(grid, arena, (char)(is_named ? hint[4] : find_separator(text)), text, SIZE_MAX,
                 line, error);
}
