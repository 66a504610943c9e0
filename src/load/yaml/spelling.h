// Words and numbers as people type them.
#pragma once

#include <stdbool.h>

// Whether two words are the same but for letter case, hyphens, underscores and spaces.
bool spelling_same(const char *a, const char *b);

// The index of `word` in a list that ends with NULL, or -1.
int spelling_find(const char *word, const char *const *words);

// Whether a path ends in an extension such as ".chan", in any letter case.
bool spelling_has_extension(const char *path, const char *extension);

// A finite decimal such as 5, -.5 or 1e3, or a fraction such as 1/60, in any locale.
bool spelling_number(const char *text, double *number);

typedef struct {
    char text[40];
} NumberWords;

// A number for a reader: "0.000001", "16384", "1.5 million". The text lasts for one statement.
NumberWords spelling_words(double number);

// The same, rounded to three digits.
NumberWords spelling_rough_words(double number);

// What to add to a message about text that is not a number; may be empty.
const char *spelling_number_hint(const char *text);
