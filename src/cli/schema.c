#include "load/describe/schema.h"

#include <stdio.h>

#include "cli/arguments.h"
#include "load/describe/reference.h"

enum { SIGNIFICANT_DIGITS = 15 };

static const Option schema_options[] = {
    {"markdown", .help = "print a reference page for people instead"},
    {0},
};

static bool run_schema(const Arguments *arguments, GError **error) {
    (void)error;
    if (arguments_has(arguments, "markdown")) {
        g_autofree char *page = reference_page();
        fputs(page, stdout);
        return true;
    }
    json_auto_t *schema = schema_new();
    json_dumpf(schema, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    putchar('\n');
    return true;
}

const Command schema_command = {
    .name = "schema",
    .summary = "print the JSON Schema of scene files",
    .description = "Prints the JSON Schema of scene files, with which editors complete and check "
                   "fields. Rules that span several fields are left to 'fulmen check'.",
    .options = {schema_options},
    .run = run_schema,
};
