// Walks a table and a map together, and fills the struct.
#pragma once

#include "load/binding/block.h"

extern const FieldType type_block; // a struct that `table` describes
// With FIELDS: a map of such structs, which begin with their names.
extern const FieldType type_named;

// Binds one field of `object`; a null `node` gives it the default.
bool bind_field(Loader *loader, const Field *field, const Node *node, void *object);

// The same as a step of the loader's route, for an entry of a map of names.
bool bind_entry(Loader *loader, const Field *field, const Entry *entry, void *object);

// Binds a top-level field before its turn, for another that needs it.
bool bind_ahead(Loader *loader, const Field *field, const Node *node, Scene *scene);

// Binds a map to a struct. `place` is where mistakes of the whole block are reported.
Block bind_block(Loader *loader, const Table *table, const Node *node, Place place, void *object);

// Whether a node can be bound to the field's table.
bool expect_block(Loader *loader, const Field *field, const Node *node);

// Whether a node is a map of names within the field's limit; a blank is an empty one.
bool expect_names(Loader *loader, const Field *field, const Node *node);
