#include "load/data/data_table.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) arena = arena_new();
    AssetFile file = {.path = "track.csv", .content = (const char *)data, .size = size};
    g_autoptr(GError) error = NULL;
    DataTable table;
    if (!data_table_parse(&table, arena, &file, &error)) {
        g_assert_true(g_str_has_prefix(error->message, "track.csv:"));
        return 0;
    }
    g_assert_true(table.row_count > 0);
    int column = data_table_column(&table, size % 2 ? "x" : "2", &error);
    for (int row = 0; column != NO_COLUMN && row < table.row_count; row++) {
        double number = 0;
        g_assert_true(!data_table_number(&table, row, column, &number, NULL) || !isinf(number));
    }
    return 0;
}
