// JSON escapes a character above U+FFFF as a surrogate pair, "\ud83d\udd25". libyaml reads all the
// rest of JSON, but knows that character only as "\U0001F525".
#pragma once

#include <stddef.h>

// Rewrites the pairs within double quotes. Whatever follows the quotes keeps its column.
void join_surrogate_pairs(char *text, size_t length);
