#include "load/fields/points_and_kinds.h"

#include "load/binding/bind.h"
#include "load/binding/merge.h"
#include "load/binding/mistakes.h"
#include "load/paths/travel.h"
#include "load/types/number_types.h"

const Field point_field = {
    .name = "point", .type = &type_vector, .storage = STORE_VALUE, .forms = KEYED};

static bool refuse_word(Loader *loader, const Entry *point) {
    return problems_add(
        loader->problems, point->value->place,
        "point '%.60s' must be [x, y, z], {keys} or {along, progress}, not '%.60s'; %s",
        point->key->text, point->value->text,
        loader->holder ? "a placed scene cannot see the points outside it, so make this one [0, 0, "
                         "0], and give "
                         "the effect the outer point as its `position`, with `attach: true`"
                       : "to use another point, write its name where this one is used");
}

static bool bind_points(Loader *loader, const Field *field, const Node *node, void *scene) {
    if (!expect_names(loader, field, node))
        return false;
    NamedPoint *points = arena_allocate(loader->kept, (size_t)node->count, sizeof *points);
    ((Scene *)scene)->points = points;
    ((Scene *)scene)->point_count = node->count;
    bool valid = true;
    for (int i = 0; i < node->count; i++) {
        points[i].name = arena_adopt(loader->kept, g_strdup(node->entries[i].key->text));
        Value *point = &points[i].place;
        const Node *written = node->entries[i].value;
        if (written->type == NODE_TEXT && g_ascii_isalpha(*written->text))
            valid = refuse_word(loader, &node->entries[i]);
        else
            valid &= node_find(written, "along") || node_find(written, "progress")
                         ? bind_travel(loader, &node->entries[i], point)
                         : bind_entry(loader, &point_field, &node->entries[i], point);
        g_hash_table_insert(loader->points, (char *)node->entries[i].key->text, point);
    }
    return valid;
}

const FieldType type_points = {.noun = "a map of names to [x, y, z], {keys} or {along, progress}",
                               .bind = bind_points,
                               .holds_names = true};

static bool check_kind(Loader *loader, const Field *field, const Entry *entry) {
    Field named = {.name = entry->key->text, .table = field->table};
    const Entry *nested = node_find(entry->value, "kind");
    if (nested)
        return problems_add(loader->problems, nested->key->place,
                            "a kind cannot use another kind; share fields with an anchor and '<<'");
    Emitter *sample = arena_allocate(loader->scratch, 1, sizeof *sample);
    return expect_block(loader, &named, entry->value) &&
           bind_block(loader, field->table, entry->value, entry->key->place, sample).valid;
}

static bool bind_kinds(Loader *loader, const Field *field, const Node *node, void *scene) {
    (void)scene;
    if (!expect_names(loader, field, node))
        return false;
    bool all_valid = true;
    loader->within_kind = true;
    for (int i = 0; i < node->count; i++) {
        const Entry *entry = &node->entries[i];
        bool valid = check_kind(loader, field, entry);
        g_hash_table_insert(loader->kinds, (char *)entry->key->text,
                            valid ? (Node *)entry->value : NULL);
        all_valid &= valid;
    }
    loader->within_kind = false;
    return all_valid;
}

const FieldType type_kinds = {.noun = "a map of names", .bind = bind_kinds, .holds_names = true};

bool inherit_kind(Block *block) {
    Loader *loader = block->loader;
    const Entry *entry = node_find(block->map, "kind");
    if (!entry || entry->value->type != NODE_TEXT)
        return true;
    const Node *name = entry->value;
    void *kind = NULL;
    if (!g_hash_table_lookup_extended(loader->kinds, name->text, NULL, &kind))
        report_unknown(loader, name, "kind", closest_name(loader, loader->kinds, name->text));
    if (kind)
        block->map = merge_blocks(loader, block->table, kind, block->map);
    return kind;
}
