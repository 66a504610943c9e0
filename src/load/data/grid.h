// Delimited text as rows of cells. libcsv does the splitting.
#pragma once

#include "load/yaml/document.h"

enum { MOST_TABLE_ROWS = 5000000, MOST_TABLE_COLUMNS = 16384, MOST_TABLE_CELLS = 50000000 };

typedef struct {
    int line;
    int first_cell;
    int width;       // up to its last cell that is not empty
    bool is_comment; // its cells are those after the mark
    bool is_parted;  // it has a separator
} GridRow;

typedef struct {
    char separator;
    const char *text; // all the cells, each ending in a null byte
    size_t text_size;
    const guint32 *cells; // where each begins
    GridRow *rows;
    int row_count;
} Grid;

// The separator is the one that a `sep=` line names, or else the one that gives the most numbers.
// `text` is UTF-8. The line of a failure is put in `line`.
bool grid_split(Grid *grid, Arena *arena, const char *text, int *line, GError **error);

// Empty past the row's end.
static inline const char *grid_cell(const Grid *grid, const GridRow *row, int column) {
    return column < row->width ? grid->text + grid->cells[row->first_cell + column] : "";
}

static inline GridRow *grid_row(const Grid *grid, int row) {
    return &grid->rows[row];
}

int grid_count_numbers(const Grid *grid, const GridRow *row);
