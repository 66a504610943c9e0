// YAML text as a tree in which every node knows its place. An alias shares its anchor's node.
#pragma once

#include "load/yaml/problems.h"

// Frees all that was allocated from it when it is unreffed.
typedef GPtrArray Arena;

static inline Arena *arena_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

// Takes over memory from g_malloc and returns it.
static inline void *arena_adopt(Arena *arena, void *memory) {
    g_ptr_array_add(arena, memory);
    return memory;
}

// Zeroed.
static inline void *arena_allocate(Arena *arena, size_t count, size_t size) {
    return arena_adopt(arena, g_malloc0_n(MAX(count, 1), MAX(size, 1)));
}

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
    NODE_BLANK, // nothing was written
    NODE_NULL,  // `null` or `~`, which asks for the default
} NodeType;

typedef struct Node Node;

typedef struct {
    const Node *key; // NULL in a list
    const Node *value;
} Entry;

struct Node {
    NodeType type;
    int count;
    Place place;
    const char *text; // empty for a list or a map
    Entry *entries;   // merge keys are resolved, and no key occurs twice
};

// Returns NULL after reporting text that cannot be read to its end.
const Node *document_parse(Arena *arena, Problems *problems, const Origin *origin, const char *text,
                           size_t length);

Node *node_new_text(Arena *arena, Place place, const char *text);

// A copy of a list or a map with room for `extra` more entries. Any other node gives an empty map.
Node *node_copy(Arena *arena, const Node *node, int extra);

// NULL if there is no such key, or `map` is not a map.
Entry *node_find(const Node *map, const char *key);
