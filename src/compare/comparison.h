// Pairs of picture files, and the verdict on each.
#pragma once

#include "compare/difference.h"

typedef enum {
    VERDICT_PASSED,
    VERDICT_DIFFERENT,
    VERDICT_MISSING, // only the expected picture exists
    VERDICT_EXTRA,   // only the actual one does
    VERDICT_UNREADABLE,
    VERDICT_OTHER_SIZE,
    VERDICT_ERROR, // there was nothing to compare, as with a scene that does not load
} Verdict;

const char *verdict_name(Verdict verdict);

typedef struct {
    char *name;
    char *expected, *actual; // paths, which need not exist; NULL for VERDICT_ERROR
    Verdict verdict;
    char *message;         // NULL when it passed
    Difference difference; // for VERDICT_PASSED and VERDICT_DIFFERENT
    bool expected_is_unreadable;
} Pair;

typedef struct {
    Tolerance tolerance;
    GArray *pairs;      // of Pair
    GPtrArray *skipped; // the paths in the folders that are hidden, or are no pictures
} Comparison;

Comparison comparison_start(void);
void comparison_clear(Comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)

static inline Pair *comparison_pair(const Comparison *comparison, guint index) {
    return &g_array_index(comparison->pairs, Pair, index);
}

void comparison_add_files(Comparison *comparison, const char *name, const char *expected,
                          const char *actual);

// Pairs the pictures of the same name anywhere under two folders. A missing folder is empty.
bool comparison_add_folders(Comparison *comparison, const char *expected, const char *actual,
                            GError **error);

void comparison_add_error(Comparison *comparison, const char *name, const char *message);

// Sorts the pairs by name and gives each its verdict.
void comparison_judge(Comparison *comparison);

int comparison_failures(const Comparison *comparison);
