#include "load/data/cell.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "load/yaml/spelling.h"

enum { LONGEST_NUMBER = 80 };

static const char DIGITS[] = "0123456789";

// With a plain minus sign, and a plain space for whatever else may part thousands.
static bool copy_plainly(const char *text, char plain[LONGEST_NUMBER]) {
    int length = 0;
    for (; *text && length < LONGEST_NUMBER - 1; text = g_utf8_next_char(text)) {
        gunichar letter = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char(text);
        if (letter == 0x2212 || letter == 0x2013)
            letter = '-';
        else if (letter == '\'' || letter == 0x2019 ||
                 (letter >= 0x80 && g_unichar_isspace(letter)))
            letter = ' ';
        plain[length++] = (char)(letter < 0x80 ? letter : '?');
    }
    plain[length] = 0;
    g_strstrip(plain);
    return !*text;
}

// Where the last group of thousands ends, or NULL if the digits are not grouped.
static char *end_of_groups(char *digits) {
    char *end = digits + strspn(digits, DIGITS);
    char mark = *end;
    if (end == digits || end - digits > 3 || *digits == '0' || !mark || !strchr("., ", mark))
        return NULL;
    while (*end == mark && strspn(end + 1, DIGITS) == 3)
        end += 4;
    return *end == mark ? NULL : end;
}

static void remove_marks(char *text, char mark) {
    char *kept = text;
    for (; *text; text++)
        if (*text != mark)
            *kept++ = *text;
    *kept = 0;
}

static Cell word_or_gap(const char *text) {
    static const char *const gaps[] = {"", "nan", "na", "n/a", "#n/a", "null", "none", NULL};
    return (Cell){.kind = spelling_find(text, gaps) >= 0 ? CELL_GAP : CELL_WORD};
}

Cell cell_read(const char *text, char decimal_mark) {
    char plain[LONGEST_NUMBER];
    if (!copy_plainly(text, plain))
        return (Cell){.kind = CELL_WORD};
    if (!strpbrk(plain, DIGITS))
        return word_or_gap(plain);
    char *digits = plain + (*plain == '-' || *plain == '+');
    char *first_mark = digits + strspn(digits, DIGITS);
    const char *groups_end = end_of_groups(digits);
    bool reads_both_ways = groups_end == first_mark + 4 && !*groups_end && *first_mark != ' ';
    Cell cell = {.kind = CELL_NUMBER};
    if (reads_both_ways && !decimal_mark && *first_mark == ',')
        cell.kind = CELL_AMBIGUOUS;
    if (reads_both_ways ? decimal_mark && *first_mark != decimal_mark
                        : groups_end && (!*groups_end || strchr(".,", *groups_end)))
        remove_marks(digits, *first_mark);
    char *mark = strpbrk(digits, ".,");
    if (mark && *mark == ',' && !g_ascii_isdigit(mark[1]))
        return (Cell){.kind = CELL_WORD};
    if (mark && !reads_both_ways)
        cell.decimal_mark = *mark;
    if (mark)
        *mark = '.';
    // A slash would make a fraction of a date.
    return !strchr(plain, '/') && spelling_number(plain, &cell.number) ? cell
                                                                       : (Cell){.kind = CELL_WORD};
}
