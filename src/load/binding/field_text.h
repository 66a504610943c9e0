// What a field takes, in words, for messages and help. The caller frees what these return.
#pragma once

#include "load/binding/field.h"

// "a, b or c": the choices whose bits are set.
char *field_list_choices(const Field *field, unsigned bits);

// "from 0 to 1" or "0 or more". Bounds so far out that they only guard the arithmetic are left out,
// which may leave NULL.
char *field_describe_range(const Field *field);

// What to ask for in place of a number that lies outside the field's range.
char *field_describe_bound(const Field *field, double refused);

// "a number, or {min, max} or {pick}"
char *field_describe(const Field *field);
