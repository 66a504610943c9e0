#include "load/yaml/spelling.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool spelling_same(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "-_ ");
        b += strspn(b, "-_ ");
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return !*a && !*b;
    }
}

int spelling_find(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (spelling_same(word, words[i]))
            return i;
    return -1;
}

bool spelling_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && spelling_same(dot, extension);
}

// Returns where the number ends, or NULL. strtod alone would take hexadecimals and "nan" too.
static const char *read_decimal(const char *text, double *number) {
    text += strspn(text, " ");
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    if (end == text || (size_t)(end - text) > strspn(text, "0123456789+-.eE"))
        return NULL;
    return end + strspn(end, " ");
}

bool spelling_number(const char *text, double *number) {
    const char *end = read_decimal(text, number);
    double divisor = 1;
    if (end && *end == '/')
        end = read_decimal(end + 1, &divisor);
    if (!end || *end || divisor == 0)
        return false;
    *number = *number / divisor + 0.0; // the sum turns -0 into 0
    return isfinite(*number);
}

const char *spelling_number_hint(const char *text) {
    const char *comma = strchr(text, ',');
    if (comma && comma > text && g_ascii_isdigit(comma[-1]) && g_ascii_isdigit(comma[1]))
        return "; write decimals with a point, not a comma, and no thousands separators";
    if (strstr(text, "\u2212") || strstr(text, "\u2013"))
        return "; write a minus sign as a plain hyphen";
    if (strstr(text, "\u00a0"))
        return "; it holds a no-break space";
    if (g_ascii_isdigit(*text) && g_ascii_isalpha(text[strlen(text) - 1]))
        return "; write it without a unit";
    return "";
}
