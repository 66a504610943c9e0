// What a field takes, in words, for messages and help. The caller frees what these return.
#pragma once

#include "load/binding/field.h"

// "a, b or c": the choices whose bits are set.
char *field_list_choices(const Field *field, unsigned bits);

// "from 0 to 1"
char *field_describe_range(const Field *field);

// "a number, or {min, max} or {pick}"
char *field_describe(const Field *field);
