#include "load/yaml/surrogates.h"

#include <glib.h>
#include <string.h>

enum { ESCAPE_BYTES = 6, PAIR_BYTES = 2 * ESCAPE_BYTES, JOINED_BYTES = 10 };

// The code unit of an escape \uXXXX, or 0.
static gunichar2 read_escape(const char *text) {
    unsigned unit = 0;
    for (int i = 2; i < ESCAPE_BYTES; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return 0;
        unit = 16 * unit + (unsigned)g_ascii_xdigit_value(text[i]);
    }
    return text[0] == '\\' && text[1] == 'u' ? (gunichar2)unit : 0;
}

// The character that a pair at the start of `text` stands for, or 0.
static gunichar read_pair(const char *text, const char *end) {
    if (end - text < PAIR_BYTES)
        return 0;
    const gunichar2 units[] = {read_escape(text), read_escape(text + ESCAPE_BYTES)};
    g_autofree gunichar *characters = g_utf16_to_ucs4(units, 2, NULL, NULL, NULL);
    return characters && *characters > 0xFFFF ? *characters : 0;
}

// Rewrites from after an opening quote up to the closing one or the line's end, and returns that.
static char *join_within_quotes(char *from, const char *end) {
    char *to = from;
    while (from < end && *from != '"' && *from != '\n') {
        gunichar character = *from == '\\' ? read_pair(from, end) : 0;
        if (character) {
            to += g_snprintf(to, JOINED_BYTES + 1, "\\U%08X", character);
            from += PAIR_BYTES;
            continue;
        }
        if (*from == '\\' && from + 1 < end)
            *to++ = *from++;
        *to++ = *from++;
    }
    if (from < end && *from == '"')
        *to++ = *from++;
    memset(to, ' ', (size_t)(from - to));
    return from;
}

void join_surrogate_pairs(char *text, size_t length) {
    const char *end = text + length;
    while ((text = memchr(text, '"', (size_t)(end - text))))
        text = join_within_quotes(text + 1, end);
}
