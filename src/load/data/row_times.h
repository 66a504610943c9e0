// When each row of a table is.
#pragma once

#include "load/data/data_table.h"
#include "load/data/table_settings.h"

// A row's time in the scene is origin + seconds * its number, which is its index if there is no
// column.
typedef struct {
    int column;
    double origin, seconds;
    bool counts_frames;
} RowTimes;

// `used` are the columns that hold the value, which never time it unless the settings say so.
bool row_times_find(const Block *settings, const DataTable *table, const int used[3],
                    RowTimes *times, GError **error);

bool row_times_read(const RowTimes *times, const DataTable *table, int row, double *time,
                    GError **error);
