// File names with a frame mark: "####", "@@@@", "%04d" and "$F4" all mean four digits.
// The mark is the last one in the file's own name. Folders hold none, and a lone '@' is none.
// A backslash before a mark makes it text.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *before, *after; // the text on each side of the mark; with no mark, `after` is empty
    int digits;           // 0 with no mark
    int mark_count;       // all but the last are left as text
} Pattern;

Pattern pattern_parse(const char *text);

// For a file that is to be read: if one of just that name exists, the name holds no mark.
Pattern pattern_parse_input(const char *path);

void pattern_clear(Pattern *pattern);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pattern, pattern_clear)

// A minus sign counts as a digit: frame -3 is "-003". The caller frees the result.
char *pattern_path(const Pattern *pattern, int frame);

// The inverse: whether pattern_path gives `path` for some frame. Never so with no mark.
bool pattern_match(const Pattern *pattern, const char *path, int *frame);
