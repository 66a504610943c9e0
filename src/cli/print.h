// Messages on standard error, and text that is laid out for a terminal.
#pragma once

#include <jansson.h>

#include "base/error.h"

// Prints nothing for an empty message.
void print_error(const GError *error);
void print_warning(const char *message);

// Fails with a status whose cause has been printed already.
bool fail_silently(GError **error, Status status);

// Prints `text` on standard output, wrapped. The cursor is at column `indent`, as later lines are.
void print_wrapped(const char *text, int indent);

// File names need not be UTF-8, but JSON must.
json_t *json_of_bytes(const char *bytes);

// Prints one line on standard output, at once, and releases `object`.
void print_json_line(json_t *object);
