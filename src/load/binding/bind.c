#include "load/binding/bind.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "load/binding/merge.h"
#include "load/binding/mistakes.h"
#include "load/binding/relevance.h"
#include "load/fields/scene_fields.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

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

static bool is_one_place(const Loader *loader, const Node *node) {
    if (node->type != NODE_LIST)
        return true;
    const char *first = node->count > 0 ? node->entries->value->text : "";
    double number = 0;
    return spelling_number(first, &number) &&
           !(loader->points_node && node_find(loader->points_node, first));
}

static bool bind_list(Loader *loader, const Field *field, const Node *node, void *member) {
    const Node list_of_one = {NODE_LIST, 1, node->place, "", &(Entry){.value = node}};
    if (field->takes_one && is_one_place(loader, node))
        node = &list_of_one;
    if (node->type != NODE_LIST)
        return report_expected(loader, field, node, "a list");
    if (!within_count(loader, field, node, MOST_ELEMENTS))
        return false;
    char *item = new_items(loader, field, member, node->count);
    bool valid = true;
    Route step = {"", .outer = loader->route};
    loader->route = &step;
    for (; step.index < node->count; step.index++, item += field->size)
        valid &= field->type->bind(loader, field, node->entries[step.index].value, item);
    loader->route = step.outer;
    return valid;
}

static bool bind_with_default(Loader *loader, const Field *field, const Node *node,
                              const char *default_yaml, void *object) {
    static const Node no_fields = {.type = NODE_MAP, .text = ""};
    const Node *fallback = loader_default(loader, default_yaml);
    bool is_block = field_is_block(field);
    if (!node || (field->keyword && spelling_same(node->text, field->keyword)))
        node = !fallback && is_block ? &no_fields : fallback;
    else if (fallback && is_block)
        node = merge_blocks(loader, field->table, fallback, node);
    if (!node)
        return true;
    void *member = (char *)object + field->offset;
    Route step = {field->name, .outer = loader->route};
    loader->route = &step;
    bool valid =
        (field_is_list(field) ? bind_list : field->type->bind)(loader, field, node, member);
    loader->route = step.outer;
    if (valid)
        return true;
    // The checks that follow can then count on a value.
    if (fallback && node != fallback && !field->table)
        bind_with_default(loader, field, NULL, default_yaml, object);
    return false;
}

bool bind_field(Loader *loader, const Field *field, const Node *node, void *object) {
    return bind_with_default(loader, field, node, field->default_yaml, object);
}

bool bind_entry(Loader *loader, const Field *field, const Entry *entry, void *object) {
    Route step = {entry->key->text, .outer = loader->route};
    loader->route = &step;
    bool valid = bind_field(loader, field, entry->value, object);
    loader->route = step.outer;
    return valid;
}

bool bind_ahead(Loader *loader, const Field *field, const Node *node, Scene *scene) {
    Route waiting = {.outer = loader->route};
    loader->route = &waiting;
    bool valid = bind_field(loader, field, node, scene);
    loader->route = waiting.outer;
    return valid;
}

static bool bind_member(Block *block, const Field *field) {
    int variant = block_variant(block);
    const Entry *entry = node_find(block->map, field->name);
    const Node *node = entry && entry->value->type != NODE_NULL ? entry->value : NULL;
    const char *fallback = variant < MOST_VARIANTS ? field->default_by_variant[variant] : NULL;
    bool applies = !field->variants || field->variants & VARIANT(variant);
    if (!node && field->required && applies && block->valid && !block->loader->within_kind)
        return block_error(block, NULL, "'%s' is missing", field->name);
    return bind_with_default(block->loader, field, node, fallback ? fallback : field->default_yaml,
                             block->object);
}

// Editors put `$schema` at the top, and `x-` keys give anchors somewhere to live.
static bool is_for_other_tools(const Table *table, const char *key) {
    return table->is_top_level && (g_str_equal(key, "$schema") || g_str_has_prefix(key, "x-"));
}

// A field one level down is one level too far out: "radius" for "shape.radius".
static char *nested_namesake(const Table *table, const char *name) {
    for (const Field *field = table->fields; field->name; field++)
        if (field->table && table_find(field->table, name))
            return g_strconcat(field->name, field_is_block(field) ? "." : ".NAME.", name, NULL);
    return NULL;
}

// Where a key that is spelt right belongs: "emitters.flames" for "flames", or in an effect's `set`.
static char *proper_place(const Block *block, const char *name) {
    const Table *table = block->table;
    const Field *inner = table->passes_on ? table_find(&scene_table, name) : NULL;
    if (inner && !inner->outermost_only)
        return g_strdup_printf("%s: {%s: ...}", table->passes_on, name);
    for (const Field *field = table->fields; field->name; field++) {
        const Node *names = field->type->holds_names ? block_get(block, field->name) : NULL;
        if (names && node_find(names, name))
            return g_strconcat(field->name, ".", name, NULL);
    }
    return NULL;
}

static const Field *nearest_field(const Table *table, const char *typed) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const Field *field = table->fields; field->name; field++) {
        if (g_strcmp0(field->mistaken_name, typed) == 0)
            return field;
        g_ptr_array_add(names, (char *)field->name);
    }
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
        const Lookalike *lookalike = &block->table->lookalike;
        if (lookalike->names && g_strv_contains(lookalike->names, key->text)) {
            problems_add(block->loader->problems, key->place, "unknown field '%s'; %s", key->text,
                         lookalike->advice);
            continue;
        }
        g_autofree char *proper = proper_place(block, key->text);
        if (proper) {
            report_unknown(block->loader, key, "field", proper);
            continue;
        }
        const Field *meant = nearest_field(block->table, key->text);
        if (meant)
            g_ptr_array_add(block->doubtful, (Field *)meant);
        g_autofree char *nested = nested_namesake(block->table, key->text);
        report_unknown(block->loader, key, "field", meant ? meant->name : nested);
    }
    return all_known;
}

Block bind_block(Loader *loader, const Table *table, const Node *node, Place place, void *object) {
    const Node *own = expand_shorthand(loader, table, node);
    Block block = {loader, table, own, place, object, false, g_ptr_array_new()};
    bool whole = !table->inherit || table->inherit(&block);
    block.valid = check_keys(&block) && whole;
    bool filled = whole;
    for (const Field *field = table->fields; field->name; field++) {
        if (!bind_member(&block, field)) {
            g_ptr_array_add(block.doubtful, (Field *)field);
            block.valid = false;
            filled &= field->default_yaml && !field->table;
        }
    }
    if (whole)
        check_relevance(&block);
    // Most rules hang on a block's variant.
    bool has_variant = !table->fields->choices || block_trusts(&block, NAMES(table->fields->name));
    if (filled && has_variant && table->finish && !loader->within_kind)
        table->finish(&block);
    g_clear_pointer(&block.doubtful, g_ptr_array_unref);
    return block;
}

bool expect_block(Loader *loader, const Field *field, const Node *node) {
    return node->type == NODE_MAP || node->type == NODE_BLANK ||
           (node->type == NODE_TEXT && field->table->shorthand) ||
           report_expected(loader, field, node, "a map of fields");
}

static bool bind_nested(Loader *loader, const Field *field, const Node *node, void *member) {
    return expect_block(loader, field, node) &&
           bind_block(loader, field->table, node, node->place, member).valid;
}

const FieldType type_block = {.noun = "a map of fields", .bind = bind_nested};

bool expect_names(Loader *loader, const Field *field, const Node *node) {
    if (node->type != NODE_MAP && node->type != NODE_BLANK)
        return report_expected(loader, field, node, "a map of names, such as {first: ...}");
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
    Route step = {entry->key->text, .outer = loader->route};
    loader->route = &step;
    if (expect_block(loader, &named, entry->value))
        *block = bind_block(loader, field->table, entry->value, entry->key->place, element);
    loader->route = step.outer;
    g_hash_table_insert(loader->elements, element, block);
    return block->valid;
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
    bool valid = true;
    for (int i = 0; i < sorted->count; i++, element += field->size)
        valid &= bind_element(loader, field, &sorted->entries[i], element);
    return valid;
}

const FieldType type_named = {.noun = "a map of names", .bind = bind_named, .holds_names = true};
