#include "compare/reports/report.h"

#include <string.h>

#include "compare/reports/report_formats.h"
#include "image/whole_file.h"

typedef char *(*Writer)(const Comparison *comparison);

static Writer find_writer(const char *path, GError **error) {
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(name, ".json"))
        return report_json;
    if (g_str_has_suffix(name, ".xml"))
        return report_junit;
    if (g_str_has_suffix(name, ".html") || g_str_has_suffix(name, ".htm"))
        return report_html;
    error_set(error, STATUS_BAD_INPUT, "the report '%s' must end in .html, .json or .xml", path);
    return NULL;
}

bool report_check_path(const char *path, GError **error) {
    return find_writer(path, error) != NULL;
}

bool report_write(const Comparison *comparison, const char *path, GError **error) {
    Writer writer = find_writer(path, error);
    g_autofree char *text = writer ? writer(comparison) : NULL;
    return text && whole_file_write(path, text, strlen(text), error);
}
