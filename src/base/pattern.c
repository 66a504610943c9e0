#include "base/pattern.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_FILE_NAME = 255 };

// Reads the width of "%04d" or "$F4" and moves past it.
static int read_width(const char **text) {
    int width = 0;
    for (; g_ascii_isdigit(**text); ++*text)
        width = MIN(width * 10 + (**text - '0'), LONGEST_FILE_NAME);
    return MAX(width, 1);
}

// The end of the mark that starts at `text`, or NULL.
static const char *mark_end(const char *text, int *digits) {
    if (text[0] == '#' || g_str_has_prefix(text, "@@")) {
        size_t length = strspn(text, text[0] == '#' ? "#" : "@");
        *digits = (int)MIN(length, LONGEST_FILE_NAME);
        return text + length;
    }
    if (text[0] == '%') {
        text++;
        *digits = read_width(&text);
        return *text == 'd' ? text + 1 : NULL;
    }
    if (g_str_has_prefix(text, "$F") && !g_ascii_isalpha(text[2])) {
        text += 2;
        *digits = read_width(&text);
        return text;
    }
    return NULL;
}

Pattern pattern_parse(const char *text) {
    const char *slash = strrchr(text, '/');
    const char *own_name = slash ? slash : text;
    g_autoptr(GString) plain = g_string_new(NULL); // without the escapes
    Pattern pattern = {0};
    size_t start = 0;
    size_t end = 0;
    for (const char *at = text; *at;) {
        int digits = 0;
        bool is_escaped = *at == '\\' && mark_end(at + 1, &digits);
        at += is_escaped;
        const char *next = mark_end(at, &digits);
        if (next && !is_escaped && at >= own_name) {
            start = plain->len;
            end = start + (size_t)(next - at);
            pattern.digits = digits;
            pattern.mark_count++;
        }
        next = next ? next : at + 1;
        g_string_append_len(plain, at, next - at);
        at = next;
    }
    pattern.before = g_strndup(plain->str, pattern.digits ? start : plain->len);
    pattern.after = g_strdup(pattern.digits ? plain->str + end : "");
    return pattern;
}

Pattern pattern_parse_input(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? (Pattern){g_strdup(path), .after = g_strdup("")}
               : pattern_parse(path);
}

void pattern_clear(Pattern *pattern) {
    g_clear_pointer(&pattern->before, g_free);
    g_clear_pointer(&pattern->after, g_free);
}

char *pattern_path(const Pattern *pattern, int frame) {
    if (!pattern->digits)
        return g_strdup(pattern->before);
    return g_strdup_printf("%s%0*d%s", pattern->before, pattern->digits, frame, pattern->after);
}

bool pattern_match(const Pattern *pattern, const char *path, int *frame) {
    if (!pattern->digits || !g_str_has_prefix(path, pattern->before) ||
        strlen(path) <= strlen(pattern->before) + strlen(pattern->after))
        return false;
    const char *number = path + strlen(pattern->before);
    g_autofree char *digits = g_strndup(number, strlen(number) - strlen(pattern->after));
    *frame = (int)strtol(digits, NULL, 10);
    g_autofree char *expected = pattern_path(pattern, *frame);
    return g_str_equal(expected, path);
}
