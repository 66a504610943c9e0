// A table as spreadsheets and trackers save it: the rows of data, and the names of their columns.
// Errors begin with the file's path and a line.
#pragma once

#include "load/binding/loader.h"
#include "load/data/cell.h"
#include "load/data/grid.h"

enum { NO_COLUMN = -1 };

typedef struct {
    const char *path;
    Grid grid; // only the rows of data are left in it
    // The header, and the row above it in case that holds the names and this one their units.
    GridRow headers[2];
    int row_count, width;
    char decimal_mark;  // as for cell_read
    int empty_row_line; // of the first row among the data that may be a gap or a mere space; or 0
} DataTable;

bool data_table_parse(DataTable *table, Arena *arena, const AssetFile *file, GError **error);

// Reads a file once, however many fields name it. The loader owns the result.
const DataTable *data_table_load(Loader *loader, const char *path, GError **error);

// Empty if the column has none.
const char *data_table_name(const DataTable *table, int column);

// The first column from `from` on with this name, whatever its case, its spaces and a unit in
// brackets after it; or NO_COLUMN.
int data_table_find(const DataTable *table, const char *name, int from);

// The only column with this name, or else with this number, counted from 1; or NO_COLUMN.
int data_table_column(const DataTable *table, const char *name, GError **error);

static inline const char *data_table_text(const DataTable *table, int row, int column) {
    return grid_cell(&table->grid, grid_row(&table->grid, row), column);
}

// NAN for a gap.
bool data_table_number(const DataTable *table, int row, int column, double *number, GError **error);

// Sets an error at a row. Returns false.
bool data_table_error(const DataTable *table, int row, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
