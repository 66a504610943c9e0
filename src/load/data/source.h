// What the sources of keys share: tables, sounds, wiggles and nodes.
#pragma once

#include "load/binding/block.h"

enum { MOST_SOURCE_KEYS = 20000000 }; // of all the values in one load

// One of the maps that may stand for {keys}.
typedef struct {
    const char *name;
    const Table *table;
    const char *const *marks; // a map is of this source if it has any of these fields
    bool needs_file;
    // `settings` holds the struct that `table` describes; `field` is the one that gets the keys.
    bool (*make)(Block *settings, const Field *field, Value *value);
} Source;

extern const Source table_source, sound_source, wiggle_source, node_source;
extern const Source *const sources[]; // ends with NULL

// NULL if the map is of none.
const Source *source_of_map(const Node *map);

bool source_bind(const Source *source, Loader *loader, const Field *field, const Node *map,
                 Value *value);

// For a setting that has the type of the field that gets the keys, so that `make` must bind it.
extern const FieldType type_like_field;

// Binds such a setting as `like` describes it. If it is not written, it gets `like`'s default, or
// zero.
bool source_bind_setting(Block *settings, const char *name, Field like, Value *value);

// Room for this many keys, which lives as long as the scene; or NULL after reporting the limit.
Key *source_new_keys(Block *settings, double count);

// Keys at the frames' times belong to the footage, but elements read them by their own clock. This
// retimes them, which may leave fewer; or reports at the setting `name` that `what` cannot be.
bool source_keep_to_footage(Block *settings, const char *name, const char *what, Key *keys,
                            int *count);

// Brings the keys into the field's range.
Value source_value(const Field *field, Key *keys, int count, bool is_scalar);
