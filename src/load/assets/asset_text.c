#include "load/assets/asset_text.h"

#include <string.h>

// UTF-16 is what PowerShell's redirection and Excel's "Unicode Text" write. The letters of any
// other encoding become U+FFFD, which leaves the numbers as they are.
char *asset_text(const AssetFile *file, GError **error) {
    const char *bytes = file->content;
    gsize size = file->size;
    g_autofree char *converted = NULL;
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        bytes = converted = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
    if (!bytes || memchr(bytes, 0, size)) {
        error_set(error, STATUS_BAD_INPUT, "it is not UTF-8 text");
        return NULL;
    }
    size_t mark = size >= 3 && memcmp(bytes, "\ufeff", 3) == 0 ? 3 : 0;
    return g_utf8_make_valid(bytes + mark, (gssize)(size - mark));
}

size_t text_pass_line(const char **text) {
    size_t length = strcspn(*text, "\r\n");
    const char *end = *text + length;
    // Python on Windows ends the rows of a table with two returns and a line feed.
    int returns = end[0] == '\r' ? 1 + (end[1] == '\r') : 0;
    *text = end + (end[returns] == '\n' ? returns + 1 : *end != 0);
    return length;
}
