#include "load/yaml/problems.h"

enum { MOST_LISTED = 200 };

typedef struct {
    Place place;
    char *line, *notes;
} Problem;

struct Problems {
    GArray *listed;
    GHashTable *lines; // owns the text of those listed
    bool overflow;
    const Inclusion *inclusion;
    GStrvBuilder *warnings;
};

Problems *problems_new(void) {
    Problems *problems = g_new0(Problems, 1);
    problems->listed = g_array_new(false, false, sizeof(Problem));
    problems->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    problems->warnings = g_strv_builder_new();
    return problems;
}

void problems_free(Problems *problems) {
    for (guint i = 0; i < problems->listed->len; i++)
        g_free(g_array_index(problems->listed, Problem, i).notes);
    g_array_unref(problems->listed);
    g_hash_table_unref(problems->lines);
    g_strv_builder_unref(problems->warnings);
    g_free(problems);
}

// A message quotes the user's text, which must not break the line or steer a terminal.
static char *printable(const char *text) {
    char *valid = g_utf8_make_valid(text, -1);
    for (char *letter = valid; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = '?';
    return valid;
}

static GString *start_line(Place place, const char *severity) {
    GString *text = g_string_new(place.origin ? place.origin->name : "a default");
    if (place.origin && !place.origin->is_override)
        g_string_append_printf(text, ":%d:%d", place.line, place.column);
    g_string_append_printf(text, ": %s: ", severity);
    return text;
}

void problems_set_inclusion(Problems *problems, const Inclusion *innermost) {
    problems->inclusion = innermost;
}

// Each begins with a line break.
static char *notes_on(const Problems *problems, Place place) {
    const Inclusion *inclusion = problems->inclusion;
    while (inclusion && inclusion->file != place.origin)
        inclusion = inclusion->outer;
    GString *notes = g_string_new(NULL);
    for (; inclusion; inclusion = inclusion->outer) {
        g_autoptr(GString) text = start_line(inclusion->place, "note");
        g_string_append_printf(text, "%s is placed here", inclusion->file->name);
        g_autofree char *line = printable(text->str);
        g_string_append_printf(notes, "\n%s", line);
    }
    return g_string_free(notes, false);
}

void problems_warn(Problems *problems, Place place, const char *message) {
    g_autoptr(GString) text = g_string_append(start_line(place, "warning"), message);
    g_autofree char *line = printable(text->str);
    if (g_hash_table_contains(problems->lines, line))
        return;
    g_strv_builder_add(problems->warnings, line);
    g_hash_table_add(problems->lines, g_steal_pointer(&line));
}

GStrv problems_take_warnings(Problems *problems) {
    return g_strv_builder_end(problems->warnings);
}

bool problems_add(Problems *problems, Place place, const char *format, ...) {
    if (problems->overflow)
        return false;
    g_autoptr(GString) text = start_line(place, "error");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);

    g_autofree char *line = printable(text->str);
    if (g_hash_table_contains(problems->lines, line))
        return false;
    problems->overflow = problems->listed->len == MOST_LISTED;
    if (!problems->overflow) {
        Problem problem = {place, g_steal_pointer(&line), notes_on(problems, place)};
        g_hash_table_add(problems->lines, problem.line);
        g_array_append_val(problems->listed, problem);
    }
    return false;
}

bool problems_are_none(const Problems *problems) {
    return problems->listed->len == 0;
}

bool problems_overflow(const Problems *problems) {
    return problems->overflow;
}

static int rank_of(const Place *place) {
    return place->origin ? place->origin->rank : 0;
}

static int compare_places(const void *first, const void *second) {
    const Place *a = first;
    const Place *b = second;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    return a->line != b->line ? a->line - b->line : a->column - b->column;
}

bool problems_check(Problems *problems, GError **error) {
    if (problems_are_none(problems))
        return true;
    g_array_sort(problems->listed, compare_places);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < problems->listed->len; i++) {
        const Problem *problem = &g_array_index(problems->listed, Problem, i);
        g_string_append_printf(text, "%s%s%s", i ? "\n" : "", problem->line, problem->notes);
    }
    if (problems->overflow)
        g_string_append_printf(text, "\nthere are more mistakes than these %d", MOST_LISTED);
    return error_set(error, STATUS_BAD_INPUT, "%s", text->str);
}
