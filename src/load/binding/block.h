// A map of the scene file while it is bound to its struct, as a table's rules see it.
#pragma once

#include "load/binding/loader.h"

struct Block {
    Loader *loader;
    const Table *table;
    const Node *map; // with a kind's fields merged in
    Place place;
    void *object;
    bool valid; // it holds no mistake so far
    // While it is being bound, the Fields that are wrong or that an unknown key may stand for.
    GPtrArray *doubtful;
};

// The choice in the table's first field, or 0 if that is not a choice.
int block_variant(const Block *block);

// In these, `name` may lead into nested blocks: "shape.radius".

// The entry that the user wrote for a field, or NULL.
const Entry *written_entry(const Node *map, const char *name);

// What the user wrote for a field, or NULL.
const Node *block_get(const Block *block, const char *name);

// Whether the user wrote the field's keyword.
bool block_has_keyword(const Block *block, const char *name);

// Whether none of these fields is doubtful. A rule that rests on a doubtful field stays silent, as
// it would only echo that field's mistake.
bool block_trusts(const Block *block, const char *const *names);

// Reports a mistake at a field, or at the block if the field was not written. Returns false.
bool block_error(Block *block, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

// The same for what looks wrong, but can be rendered.
void block_warn(Block *block, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Both live as long as the scene.
Value constant_new(Arena *arena, vec3s value);
Value block_constant(const Block *block, vec3s value);
