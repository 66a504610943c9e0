// Walks a table and a map together, and fills the struct.
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "load/binding/loader.h"
#include "load/fields/field_tables.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

const Node *parse_default(Loader *loader, const char *text) {
    const Node *node = text ? g_hash_table_lookup(loader->defaults, text) : NULL;
    if (text && !node) {
        node = document_parse(loader->scratch, loader->problems, NULL, text, strlen(text));
        g_hash_table_insert(loader->defaults, (char *)text, (Node *)node);
    }
    return node;
}

static bool within_count(Loader *loader, const Field *field, const Node *node, int most) {
    return node->count <= most ||
           problems_add(loader->problems, node->place, "'%s' has %d entries; the limit is %d",
                        field->name, node->count, most);
}

// Allocates the array that a FIELDS row describes.
static char *new_items(Loader *loader, const Field *field, void *member, int count) {
    char *items = arena_allocate(loader->kept, (size_t)count, field->size);
    memcpy(member, &items, sizeof items);
    memcpy((char *)member - field->offset + field->count_offset, &count, sizeof count);
    return items;
}

static bool bind_list(Loader *loader, const Field *field, const Node *node, void *member) {
    if (node->type != NODE_LIST)
        return loader_expected(loader, field, node, "a list");
    if (!within_count(loader, field, node, MOST_ELEMENTS))
        return false;
    char *item = new_items(loader, field, member, node->count);
    bool sound = true;
    for (int i = 0; i < node->count; i++, item += field->size)
        sound &= field->type->bind(loader, field, node->entries[i].value, item);
    return sound;
}

static bool is_list(const Field *field) {
    return field->count_offset && field->type != &type_named;
}

static bool bind_with_default(Loader *loader, const Field *field, const Node *node,
                              const char *default_yaml, void *object) {
    static const Node no_fields = {.type = NODE_MAP, .text = ""};
    const Node *fallback = parse_default(loader, default_yaml);
    bool is_block = field->type == &type_block && !is_list(field);
    if (!node || (field->keyword && spelling_same(node->text, field->keyword)))
        node = !fallback && is_block ? &no_fields : fallback;
    else if (fallback && is_block)
        node = merge_blocks(loader, field->table, fallback, node);
    if (!node)
        return true;
    void *member = (char *)object + field->offset;
    if ((is_list(field) ? bind_list : field->type->bind)(loader, field, node, member))
        return true;
    // The checks that follow can then count on a value.
    if (fallback && node != fallback && !field->table)
        bind_with_default(loader, field, NULL, default_yaml, object);
    return false;
}

bool bind_field(Loader *loader, const Field *field, const Node *node, void *object) {
    return bind_with_default(loader, field, node, field->default_yaml, object);
}

static bool bind_member(Block *block, const Field *field) {
    const Field *selector = block->table->fields;
    int type = 0;
    if (selector->type == &type_choice)
        memcpy(&type, (char *)block->object + selector->offset, sizeof type);
    const Entry *entry = node_find(block->map, field->name);
    const Node *node = entry && entry->value->type != NODE_NULL ? entry->value : NULL;
    const char *fallback = type < MOST_TYPES ? field->by_type[type] : NULL;
    bool applies = !field->types || field->types & TYPE(type);
    if (!node && field->required && applies && block->sound && !block->loader->partial)
        return block_error(block, NULL, "'%s' is missing", field->name);
    return bind_with_default(block->loader, field, node, fallback ? fallback : field->default_yaml,
                             block->object);
}

// Editors put `$schema` at the top, and `x-` keys give anchors somewhere to live.
static bool is_for_other_tools(const Table *table, const char *key) {
    return table == &scene_table && (g_str_equal(key, "$schema") || g_str_has_prefix(key, "x-"));
}

// A field one level down is one level too far out: "radius" for "shape.radius".
static char *nested_namesake(const Table *table, const char *name) {
    for (const Field *field = table->fields; field->name; field++)
        if (field->table && table_find(field->table, name))
            return g_strconcat(field->name, field->type == &type_block ? "." : ".NAME.", name,
                               NULL);
    return NULL;
}

static const Field *nearest_field(const Table *table, const char *typed) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const Field *field = table->fields; field->name; field++)
        g_ptr_array_add(names, (char *)field->name);
    const char *nearest = suggest_nearest(typed, (const char *const *)names->pdata);
    return nearest ? table_find(table, nearest) : NULL;
}

static bool check_keys(const Block *block) {
    bool all_known = true;
    for (int i = 0; i < block->map->count; i++) {
        const Node *key = block->map->entries[i].key;
        if (table_find(block->table, key->text) || is_for_other_tools(block->table, key->text))
            continue;
        all_known = false;
        if (problems_overflow(block->loader->problems))
            break;
        const Field *meant = nearest_field(block->table, key->text);
        if (meant)
            g_ptr_array_add(block->doubtful, (Field *)meant);
        g_autofree char *nested = nested_namesake(block->table, key->text);
        loader_unknown(block->loader, key, "field", meant ? meant->name : nested);
    }
    return all_known;
}

const Node *expand_shorthand(Loader *loader, const Table *table, const Node *node) {
    if (node->type != NODE_TEXT || !table || !table->shorthand)
        return node;
    Node *map = node_copy(loader->scratch, node, 1);
    map->entries[map->count++] =
        (Entry){node_new_text(loader->scratch, node->place, table->shorthand), node};
    return map;
}

// With no `table` the maps hold names, and `entry_table` describes what each one names.
static const Node *merge_maps(Loader *loader, const Table *table, const Table *entry_table,
                              const Node *under, const Node *over) {
    if (under->type != NODE_MAP || over->type != NODE_MAP)
        return over;
    Node *merged = node_copy(loader->scratch, over, under->count);
    for (int i = 0; i < under->count; i++) {
        const Entry *lower = &under->entries[i];
        Entry *upper = node_find(merged, lower->key->text);
        const Field *field = table ? table_find(table, lower->key->text) : NULL;
        if (!upper)
            merged->entries[merged->count++] = *lower;
        else if (!table || (field && field->type == &type_block))
            upper->value = merge_blocks(loader, table ? field->table : entry_table, lower->value,
                                        upper->value);
        else if (field && field->type == &type_named)
            upper->value = merge_maps(loader, NULL, field->table, lower->value, upper->value);
    }
    return merged;
}

const Node *merge_blocks(Loader *loader, const Table *table, const Node *under, const Node *over) {
    return merge_maps(loader, table, NULL, expand_shorthand(loader, table, under),
                      expand_shorthand(loader, table, over));
}

Block bind_block(Loader *loader, const Table *table, const Node *node, Place place, void *object) {
    const Node *own = expand_shorthand(loader, table, node);
    const Node *whole = table->inherit ? table->inherit(loader, own) : own;
    Block block = {loader, table, whole ? whole : own, place, object, false, g_ptr_array_new()};
    block.sound = check_keys(&block) && whole;
    bool filled = whole;
    for (const Field *field = table->fields; field->name; field++) {
        if (!bind_member(&block, field)) {
            g_ptr_array_add(block.doubtful, (Field *)field);
            block.sound = false;
            filled &= field->default_yaml && !field->table;
        }
    }
    if (whole)
        check_relevance(&block);
    // Most rules hang on a block's type.
    bool has_type = table->fields->type != &type_choice ||
                    !g_ptr_array_find(block.doubtful, table->fields, NULL);
    if (filled && has_type && table->finish && !loader->partial)
        table->finish(&block);
    g_clear_pointer(&block.doubtful, g_ptr_array_unref);
    return block;
}

bool expect_block(Loader *loader, const Field *field, const Node *node) {
    return node->type == NODE_MAP || node->type == NODE_BLANK ||
           (node->type == NODE_TEXT && field->table->shorthand) ||
           loader_expected(loader, field, node, "a map of fields");
}

static bool bind_nested(Loader *loader, const Field *field, const Node *node, void *member) {
    return expect_block(loader, field, node) &&
           bind_block(loader, field->table, node, node->place, member).sound;
}

const FieldType type_block = {.noun = "a map of fields", .bind = bind_nested};

bool expect_names(Loader *loader, const Field *field, const Node *node) {
    if (node->type != NODE_MAP && node->type != NODE_BLANK)
        return loader_expected(loader, field, node, "a map of names, such as {first: ...}");
    for (int i = 0; i < node->count; i++) {
        const Node *name = node->entries[i].key;
        if (!*name->text || strlen(name->text) > MOST_NAME_BYTES)
            return problems_add(loader->problems, name->place, "a name must have 1 to %d bytes",
                                MOST_NAME_BYTES);
    }
    return within_count(loader, field, node, field->most > 0 ? (int)field->most : MOST_ELEMENTS);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->key->text, ((const Entry *)b)->key->text);
}

static bool bind_element(Loader *loader, const Field *field, const Entry *entry, void *element) {
    *(const char **)element = arena_adopt(loader->kept, g_strdup(entry->key->text));
    Field named = {.name = entry->key->text, .table = field->table};
    Block *block = arena_allocate(loader->scratch, 1, sizeof *block);
    *block = (Block){loader, field->table, entry->value, entry->key->place, element, false, NULL};
    if (expect_block(loader, &named, entry->value))
        *block = bind_block(loader, field->table, entry->value, entry->key->place, element);
    g_hash_table_insert(loader->elements, element, block);
    return block->sound;
}

static bool bind_named(Loader *loader, const Field *field, const Node *node, void *member) {
    if (!expect_names(loader, field, node))
        return false;
    Node *sorted = node_copy(loader->scratch, node, 0);
    sorted->count = 0;
    for (int i = 0; i < node->count; i++)
        if (node->entries[i].value->type != NODE_NULL)
            sorted->entries[sorted->count++] = node->entries[i];
    qsort(sorted->entries, (size_t)sorted->count, sizeof(Entry), compare_names);
    char *element = new_items(loader, field, member, sorted->count);
    bool sound = true;
    for (int i = 0; i < sorted->count; i++, element += field->size)
        sound &= bind_element(loader, field, &sorted->entries[i], element);
    return sound;
}

const FieldType type_named = {.noun = "a map of names", .bind = bind_named};
