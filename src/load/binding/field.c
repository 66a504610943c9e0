#include "load/binding/field.h"

#include <string.h>

#include "load/binding/loader.h"
#include "load/fields/field_tables.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

const Field *table_find(const Table *table, const char *name) {
    for (const Field *field = table->fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

bool field_holds_names(const Field *field) {
    return field->type == &type_named || field->type == &type_particles ||
           field->type == &type_points;
}

void field_range(const Field *field, double *least, double *most) {
    bool stated = field->most > field->least;
    *least = stated ? field->least : -MOST_MAGNITUDE;
    *most = stated ? field->most : MOST_MAGNITUDE;
    if (!stated && field->type == &type_color)
        *least = 0;
}

char *field_list_choices(const Field *field, unsigned bits) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (unsigned i = 0; field->choices[i]; i++)
        if (bits & TYPE(i))
            g_ptr_array_add(chosen, (char *)field->choices[i]);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < chosen->len; i++) {
        if (i > 0)
            g_string_append(list, i + 1 == chosen->len ? " or " : ", ");
        g_string_append(list, chosen->pdata[i]);
    }
    return g_string_free(list, false);
}

char *field_describe_range(const Field *field) {
    double least = 0;
    double most = 0;
    field_range(field, &least, &most);
    return g_strdup_printf(field->above_least ? "above %.9g and at most %.9g" : "from %.9g to %.9g",
                           least, most);
}

char *field_describe(const Field *field) {
    if (field->choices)
        return field_list_choices(field, ~0U);
    GString *text = g_string_new(field->type->noun);
    if (field->forms & OVER_LIFE)
        g_string_prepend(text, "a curve {0: A, 1: B}, each value being ");
    if (field->count_offset && field->type != &type_named)
        g_string_prepend(text, "a list, each entry being ");
    if (field->forms & RANDOM)
        g_string_append(text, ", or {min, max} or {pick}");
    if (field->forms & KEYED)
        g_string_append(text, field->forms & RANDOM ? " or {keys}" : ", or {keys}");
    if (field->keyword)
        g_string_append_printf(text, ", or %s", field->keyword);
    return g_string_free(text, false);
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

bool block_doubts(const Block *block, const char *words) {
    for (guint i = 0; block->doubtful && i < block->doubtful->len; i++)
        if (strstr(words, ((const Field *)block->doubtful->pdata[i])->name))
            return true;
    return false;
}

bool block_error(Block *block, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Entry *entry = name ? written_entry(block->map, name) : NULL;
    block->sound = false;
    if (block_doubts(block, message))
        return false;
    return problems_add(block->loader->problems, entry ? entry->key->place : block->place, "%s",
                        message);
}

void *block_allocate(const Block *block, size_t count, size_t size) {
    return arena_allocate(block->loader->kept, count, size);
}

Value constant_new(Arena *arena, vec3s value) {
    Key *key = arena_allocate(arena, 1, sizeof(Key));
    key->value = value;
    return (Value){.form = VALUE_CONSTANT, .count = 1, .keys = key};
}

Value block_constant(const Block *block, vec3s value) {
    return constant_new(block->loader->kept, value);
}
