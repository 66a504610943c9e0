// The messages that many field types share. Each report_ function returns false.
#pragma once

#include "load/binding/loader.h"

// "'FIELD' must be WANTED, not WHAT WAS WRITTEN"
bool report_expected(Loader *loader, const Field *field, const Node *node, const char *wanted);

// "unknown NOUN 'NAME'", with the suggestion unless that is NULL.
bool report_unknown(Loader *loader, const Node *name, const char *noun, const char *suggestion);

// A word that is none of `words`.
bool report_wrong_word(Loader *loader, const Field *field, const Node *node,
                       const char *const *words);

// The key of `names` that is closest to `typed`, or NULL.
const char *closest_name(Loader *loader, GHashTable *names, const char *typed);
