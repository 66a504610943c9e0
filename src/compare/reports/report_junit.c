#include "compare/reports/report_formats.h"

// XML has no way to hold most control characters, not even escaped.
static char *escape(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        bool is_allowed = character == '\n' || g_unichar_isprint(character);
        g_string_append_unichar(allowed, is_allowed ? character : 0xfffd);
    }
    return g_markup_escape_text(allowed->str, -1);
}

static void append_case(GString *xml, const Pair *pair) {
    g_autofree char *name = escape(pair->name);
    g_string_append_printf(xml, "    <testcase classname=\"fulmen\" name=\"%s\">", name);
    if (pair->verdict != VERDICT_PASSED) {
        const char *element = pair->verdict == VERDICT_ERROR ? "error" : "failure";
        g_autofree char *message = escape(pair->message);
        g_string_append_printf(xml, "<%s type=\"%s\" message=\"%s\">%s</%s>", element,
                               verdict_name(pair->verdict), message, message, element);
    }
    g_string_append(xml, "</testcase>\n");
}

static void append_skipped(GString *xml, const char *path) {
    g_autofree char *name = escape(path);
    g_string_append_printf(
        xml, "    <testcase classname=\"fulmen\" name=\"%s\"><skipped/></testcase>\n", name);
}

char *report_junit(const Comparison *comparison) {
    g_autoptr(GString) cases = g_string_new(NULL);
    int errors = 0;
    for (guint i = 0; i < comparison->pairs->len; i++) {
        append_case(cases, comparison_pair(comparison, i));
        errors += comparison_pair(comparison, i)->verdict == VERDICT_ERROR;
    }
    guint skipped = comparison->skipped->len;
    for (guint i = 0; i < skipped; i++)
        append_skipped(cases, comparison->skipped->pdata[i]);
    return g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"fulmen\" tests=\"%u\" failures=\"%d\" errors=\"%d\" skipped=\"%u\">\n"
        "%s  </testsuite>\n</testsuites>\n",
        comparison->pairs->len + skipped, comparison_failures(comparison) - errors, errors, skipped,
        cases->str);
}
