#include "cli/print.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

void print_error(const GError *error) {
    if (!*error->message)
        return;
    // A scene's mistakes start with their place.
    const char *prefix = strstr(error->message, ": error: ") ? "" : "fulmen: error: ";
    const char *ending = g_str_has_suffix(error->message, "\n") ? "" : "\n";
    fprintf(stderr, "%s%s%s", prefix, error->message, ending);
}

void print_warning(const char *message) {
    fprintf(stderr, "%s%s\n", strstr(message, ": warning: ") ? "" : "fulmen: warning: ", message);
}

bool fail_silently(GError **error, Status status) {
    return error_set(error, status, "%s", "");
}

void print_wrapped(const char *text, int indent) {
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') {
            printf("\n%*s", indent, "");
            column = indent;
        }
        text += *text != '\0';
    }
    putchar('\n');
}

json_t *json_of_bytes(const char *bytes) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return json_string(valid);
}

void print_json_line(json_t *object) {
    json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
    putchar('\n');
    fflush(stdout);
    json_decref(object);
}
