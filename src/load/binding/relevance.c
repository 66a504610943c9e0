#include "load/binding/relevance.h"

#include <string.h>

#include "load/binding/field_text.h"
#include "load/binding/merge.h"
#include "load/yaml/spelling.h"

// One key may serve many blocks, through a kind or an anchor. It is a mistake only if it matters
// to none of them.
typedef struct {
    int uses, refusals;
    const void *last_refuser;
    const char *words;
} Relevance;

static Relevance *relevance_of(Loader *loader, const Node *key) {
    Relevance *relevance = g_hash_table_lookup(loader->relevance, key);
    if (!relevance) {
        relevance = arena_allocate(loader->scratch, 1, sizeof *relevance);
        g_hash_table_insert(loader->relevance, (Node *)key, relevance);
    }
    return relevance;
}

static bool is_override(const Loader *loader, const Node *node) {
    return node && node->place.origin && node->place.origin != loader->origin;
}

const Node *find_override(const Loader *loader, const Entry *entry) {
    const Node *value = entry->value;
    if (is_override(loader, entry->key))
        return entry->key;
    const Node *found = is_override(loader, value) ? value : NULL;
    for (int i = 0; value && !found && i < value->count; i++)
        found = find_override(loader, &value->entries[i]);
    return found;
}

// Whether --set changed what lies at a path of `depends_on`, or replaced a map on the way there.
static bool path_holds_override(const Loader *loader, const Node *map, const char *path) {
    size_t length = strcspn(path, ".");
    g_autofree char *step = g_strndup(path, length);
    for (int i = 0; map->type == NODE_MAP && i < map->count; i++) {
        const Entry *entry = &map->entries[i];
        if (!g_str_equal(step, "*") && !g_str_equal(step, entry->key->text))
            continue;
        if (path[length] ? is_override(loader, entry->key) ||
                               path_holds_override(loader, entry->value, path + length + 1)
                         : find_override(loader, entry) != NULL)
            return true;
    }
    return false;
}

static bool names_overridden_point(const Block *block, const char *name) {
    const Field *field = table_find(block->table, name);
    const Node *value = field && field->type->takes_points ? block_get(block, name) : NULL;
    const Entry *points = value ? node_find(block->loader->root, "points") : NULL;
    const Entry *point = points ? node_find(points->value, value->text) : NULL;
    return point && find_override(block->loader, point);
}

// --set may switch a feature off without having to remove the fields that go with it.
static bool is_decided_by_override(const Block *block, const char *const *depends_on) {
    for (; *depends_on; depends_on++)
        if (path_holds_override(block->loader, block->map, *depends_on) ||
            names_overridden_point(block, *depends_on))
            return true;
    // Another kind may bring any field.
    return block->table->inherit && path_holds_override(block->loader, block->map, "kind");
}

static bool same_value(const Node *a, const Node *b) {
    double numbers[2];
    if (a->type != b->type || a->type == NODE_MAP || a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (!same_value(a->entries[i].value, b->entries[i].value))
            return false;
    if (spelling_number(a->text, &numbers[0]) && spelling_number(b->text, &numbers[1]))
        return numbers[0] == numbers[1];
    return spelling_same(a->text, b->text);
}

// Generated scenes spell out defaults and switch features off, which asks for nothing.
static bool asks_for_nothing(Loader *loader, const Field *field, const Node *node) {
    static const char *const off[] = {"false", "no", "off", NULL};
    if (field->count_offset)
        return node->count == 0;
    if (field_is_block(field)) {
        const Node *map = expand_shorthand(loader, field->table, node);
        for (const Entry *entry = map->entries; entry && entry < map->entries + map->count;
             entry++) {
            const Field *inner = table_find(field->table, entry->key->text);
            if (inner && !asks_for_nothing(loader, inner, entry->value))
                return false;
        }
        return true;
    }
    if (node->type == NODE_NULL || (field->choices && spelling_same(node->text, "none")))
        return true;
    // Without a default, as for an end in time, 0 is a value like any other.
    const Node *fallback = loader_default(loader, field->default_yaml);
    double number = 0;
    return fallback && (same_value(node, fallback) || spelling_find(node->text, off) >= 0 ||
                        (spelling_number(node->text, &number) && number == 0));
}

void refuse_field(const Block *block, const char *name, const char *words,
                  const char *const *depends_on) {
    const Entry *entry = written_entry(block->map, name);
    if (!entry || !block_trusts(block, depends_on) ||
        asks_for_nothing(block->loader, table_find(block->table, name), entry->value))
        return;
    if (!is_override(block->loader, entry->key) && is_decided_by_override(block, depends_on))
        return;
    Relevance *relevance = relevance_of(block->loader, entry->key);
    if (relevance->last_refuser == block->object)
        return;
    relevance->last_refuser = block->object;
    relevance->refusals++;
    relevance->words = arena_adopt(block->loader->scratch, g_strdup(words));
}

static void check_variant(const Block *block, const Field *field) {
    const Field *selector = block->table->fields;

    if (field->variants & VARIANT(block_variant(block)))
        return;
    g_autofree char *variants = field_list_choices(selector, field->variants);
    g_autofree char *words = g_strdup_printf("when `%s` is %s", selector->name, variants);
    refuse_field(block, field->name, words, NAMES(selector->name));
}

void check_relevance(const Block *block) {
    for (int i = 0; i < block->map->count; i++) {
        const Node *key = block->map->entries[i].key;
        const Field *field = table_find(block->table, key->text);
        if (!field)
            continue;
        relevance_of(block->loader, key)->uses++;
        if (field->variants)
            check_variant(block, field);
        if (field->only && !field->only->holds(block))
            refuse_field(block, field->name, field->only->words, field->only->depends_on);
    }
}

void report_irrelevant_fields(Loader *loader) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, loader->relevance);
    for (void *node, *counts; g_hash_table_iter_next(&iterator, &node, &counts);) {
        const Node *key = node;
        const Relevance *relevance = counts;
        if (relevance->refusals >= relevance->uses)
            problems_add(loader->problems, key->place, "'%s' only applies %s", key->text,
                         relevance->words);
    }
}
