// The field types that are words.
#pragma once

#include "load/binding/field.h"

extern const FieldType type_bool;
extern const FieldType type_choice; // an enum that indexes `choices`
extern const FieldType type_ease;
extern const FieldType type_name; // const char *

// These store nothing: the table's own rules look at what was written.
extern const FieldType type_unstored_name, type_name_or_number, type_names_or_numbers,
    type_file_path;

// Their `bind`: any word that is not empty.
bool expect_text(Loader *loader, const Field *field, const Node *node, void *member);
