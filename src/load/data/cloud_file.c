#include "load/data/cloud_file.h"

#include <string.h>

#include "load/assets/asset_text.h"
#include "load/data/cloud_ply.h"
#include "load/data/data_table.h"
#include "load/yaml/spelling.h"

// "x y z", which may go on with a weight, or with a colour and its alpha.
static bool read_vertex(char *line, CloudPoints *points, GError **error) {
    double numbers[POINT_NUMBERS] = {0};
    int count = 0;
    line[strcspn(line, "#")] = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line, " \t", &rest); word && count < POINT_NUMBERS;
         word = strtok_r(NULL, " \t", &rest))
        if (!spelling_number(word, &numbers[count++]))
            return error_set(error, STATUS_BAD_INPUT, "'%.60s' is not a number%s", word,
                             spelling_number_hint(word));
    if (count < PLACE_NUMBERS)
        return error_set(error, STATUS_BAD_INPUT, "a vertex needs x, y and z");
    for (int i = PLACE_NUMBERS; count < POINT_NUMBERS && i < POINT_NUMBERS; i++)
        numbers[i] = NAN;
    return cloud_points_add(points, numbers, error);
}

// assimp would repeat a vertex for each of its faces, and drop one that has none.
static bool read_obj(const AssetFile *file, CloudPoints *points, GError **error) {
    g_autofree char *text = asset_text(file, error);
    bool valid = text;
    int line = !valid;
    for (const char *next = text; valid && *next; line++) {
        const char *start = next += strspn(next, " \t");
        size_t length = text_pass_line(&next);
        if (length < 2 || start[0] != 'v' || !g_ascii_isspace(start[1]))
            continue;
        g_autofree char *numbers = g_strndup(start + 1, length - 1);
        valid = read_vertex(numbers, points, error);
    }
    if (!valid)
        g_prefix_error(error, "%s:%d: ", file->path, line);
    return valid;
}

// Without a header, columns 4 to 6 are a colour only if they look like one: normals go below 0.
static bool has_levels(const DataTable *table) {
    for (int row = 0; table->width == POINT_NUMBERS && row < table->row_count; row++) {
        for (int column = PLACE_NUMBERS; column < POINT_NUMBERS; column++) {
            double level = 0;
            if (!data_table_number(table, row, column, &level, NULL) || level < 0)
                return false;
        }
    }
    return table->width == POINT_NUMBERS;
}

static bool find_columns(const DataTable *table, int columns[POINT_NUMBERS], GError **error) {
    bool has_header = table->headers[0].line && (!table->headers[0].is_comment ||
                                                 data_table_find(table, "x", 0) != NO_COLUMN);
    int unnamed =
        !has_header && has_levels(table) ? POINT_NUMBERS : MIN(table->width, PLACE_NUMBERS);
    for (int i = 0; i < POINT_NUMBERS; i++) {
        columns[i] = !has_header && i < unnamed ? i : NO_COLUMN;
        for (const char *const *name = cloud_number_names[i]; *name && columns[i] == NO_COLUMN;
             name++)
            columns[i] = data_table_find(table, *name, 0);
    }
    if (columns[3] == NO_COLUMN || columns[4] == NO_COLUMN || columns[5] == NO_COLUMN)
        columns[3] = columns[4] = columns[5] = NO_COLUMN;
    return (columns[0] != NO_COLUMN && columns[1] != NO_COLUMN) ||
           error_set(
               error, STATUS_BAD_INPUT,
               "%s:%d: points need columns named x and y, and may have z, red, green and blue",
               table->path, MAX(table->headers[0].line, 1));
}

static bool read_table(const AssetFile *file, CloudPoints *points, GError **error) {
    g_autoptr(GPtrArray) arena = arena_new();
    DataTable table;
    int columns[POINT_NUMBERS];
    if (!data_table_parse(&table, arena, file, error) || !find_columns(&table, columns, error))
        return false;
    for (int row = 0; row < table.row_count; row++) {
        double numbers[POINT_NUMBERS] = {0, 0, 0, NAN, NAN, NAN};
        for (int i = 0; i < POINT_NUMBERS; i++)
            if (columns[i] != NO_COLUMN &&
                !data_table_number(&table, row, columns[i], &numbers[i], error))
                return false;
        g_autoptr(GError) cause = NULL;
        if (!cloud_points_add(points, numbers, &cause))
            return data_table_error(&table, row, error, "%s", cause->message);
    }
    return true;
}

const PointCloud *cloud_file_read(Arena *arena, const AssetFile *file, GError **error) {
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(vec3s));
    g_autoptr(GArray) colors = g_array_new(false, false, sizeof(vec3s));
    CloudPoints points = {positions, .colors = colors};
    bool valid = false;
    if (spelling_has_extension(file->path, ".ply"))
        valid = cloud_ply_read(file, &points, error);
    else if (spelling_has_extension(file->path, ".obj"))
        valid = read_obj(file, &points, error);
    else
        valid = read_table(file, &points, error);
    if (valid && positions->len == 0)
        valid = error_set(error, STATUS_BAD_INPUT, "%s: it holds no points", file->path);
    return valid ? cloud_points_finish(&points, arena) : NULL;
}
