// The words that give a value its form, such as `keys`, for `fulmen help` and the reference page.
#pragma once

typedef struct {
    const char *const *names; // the topics that lead to it; ends with NULL
    const char *example;      // one field of an emitter
    const char *help;
} FormHelp;

extern const FormHelp form_helps[]; // ends with null names
