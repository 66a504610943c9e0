#include "load/binding/block.h"

#include <string.h>

#include "load/yaml/spelling.h"

int block_variant(const Block *block) {
    const Field *selector = block->table->fields;
    int variant = 0;
    if (selector->choices)
        memcpy(&variant, (const char *)block->object + selector->offset, sizeof variant);
    return variant;
}

const Entry *written_entry(const Node *map, const char *name) {
    const char *dot = strchr(name, '.');
    g_autofree char *outer = dot ? g_strndup(name, (gsize)(dot - name)) : NULL;
    const Entry *entry = node_find(map, dot ? outer : name);
    if (entry && dot)
        return written_entry(entry->value, dot + 1);
    return entry && entry->key->place.origin && entry->value->type != NODE_NULL ? entry : NULL;
}

const Node *block_get(const Block *block, const char *name) {
    const Entry *entry = written_entry(block->map, name);
    return entry ? entry->value : NULL;
}

bool block_has_keyword(const Block *block, const char *name) {
    const Node *node = block_get(block, name);
    return node && spelling_same(node->text, table_find(block->table, name)->keyword);
}

bool block_trusts(const Block *block, const char *const *names) {
    for (; block->doubtful && block->doubtful->len > 0 && *names; names++) {
        g_autofree char *outer = g_strndup(*names, strcspn(*names, "."));
        if (g_ptr_array_find(block->doubtful, table_find(block->table, outer), NULL))
            return false;
    }
    return true;
}

static Place place_of(const Block *block, const char *name) {
    const Entry *entry = name ? written_entry(block->map, name) : NULL;
    return entry ? entry->key->place : block->place;
}

bool block_error(Block *block, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    block->valid = false;
    return problems_add(block->loader->problems, place_of(block, name), "%s", message);
}

void block_warn(Block *block, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problems_warn(block->loader->problems, place_of(block, name), message);
}

Value constant_new(Arena *arena, vec3s value) {
    Key *key = arena_allocate(arena, 1, sizeof(Key));
    key->value = value;
    return (Value){.form = VALUE_CONSTANT, .count = 1, .keys = key};
}

Value block_constant(const Block *block, vec3s value) {
    return constant_new(block->loader->kept, value);
}
