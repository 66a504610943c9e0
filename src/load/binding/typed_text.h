// A title's words on the command line, which YAML would cut short or take for something else.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether a path of --set or --vary leads to a title's words, in the scene or inside an effect.
bool typed_text_is_wanted(const char *path);

// The length of the first of several texts that commas part.
size_t typed_text_length(const char *list);

// What is wholly in quotes is YAML; in any other text only \n is special. NULL if the YAML is
// wrong.
char *typed_text_read(const char *typed);
