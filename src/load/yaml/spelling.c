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

NumberWords spelling_words(double number) {
    NumberWords words;
    double size = fabs(number);
    if (isfinite(size) && size >= 1e12)
        g_snprintf(words.text, sizeof words.text, "%.3ge%.0f", number / pow(10, floor(log10(size))),
                   floor(log10(size)));
    else if (isfinite(size) && size >= 1e6)
        g_snprintf(words.text, sizeof words.text, "%.9g %s", number / (size < 1e9 ? 1e6 : 1e9),
                   size < 1e9 ? "million" : "billion");
    else if (size > 0 && size < 1e-4)
        g_snprintf(words.text, sizeof words.text, "%.*f", (int)ceil(-log10(size) - 1e-9), number);
    else
        g_snprintf(words.text, sizeof words.text, "%.9g", number);
    return words;
}

NumberWords spelling_rough_words(double number) {
    char rounded[G_ASCII_DTOSTR_BUF_SIZE];
    return spelling_words(
        g_ascii_strtod(g_ascii_formatd(rounded, sizeof rounded, "%.3g", number), NULL));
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
