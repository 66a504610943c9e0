// What a scene names for later use: points, and kinds of particle.
#include "load/binding/loader.h"
#include "load/fields/field_tables.h"

const Field point_field = {
    .name = "point", .type = &type_vector, .storage = STORE_VALUE, .forms = KEYED};

static bool bind_points(Loader *loader, const Field *field, const Node *node, void *scene) {
    (void)scene;
    if (!expect_names(loader, field, node))
        return false;
    bool sound = true;
    for (int i = 0; i < node->count; i++) {
        Value *point = arena_allocate(loader->scratch, 1, sizeof *point);
        sound &= bind_field(loader, &point_field, node->entries[i].value, point);
        g_hash_table_insert(loader->points, (char *)node->entries[i].key->text, point);
    }
    return sound;
}

const FieldType type_points = {.noun = "a map of names to [x, y, z] or {keys}",
                               .bind = bind_points};

static bool check_kind(Loader *loader, const Field *field, const Entry *entry) {
    Field named = {.name = entry->key->text, .table = field->table};
    const Entry *nested = node_find(entry->value, "kind");
    if (nested)
        return problems_add(loader->problems, nested->key->place,
                            "a kind cannot use another kind; share fields with an anchor and '<<'");
    Emitter *sample = arena_allocate(loader->scratch, 1, sizeof *sample);
    return expect_block(loader, &named, entry->value) &&
           bind_block(loader, field->table, entry->value, entry->key->place, sample).sound;
}

static bool bind_particles(Loader *loader, const Field *field, const Node *node, void *scene) {
    (void)scene;
    if (!expect_names(loader, field, node))
        return false;
    bool all_sound = true;
    loader->partial = true;
    for (int i = 0; i < node->count; i++) {
        const Entry *entry = &node->entries[i];
        bool sound = check_kind(loader, field, entry);
        g_hash_table_insert(loader->particles, (char *)entry->key->text,
                            sound ? (Node *)entry->value : NULL);
        all_sound &= sound;
    }
    loader->partial = false;
    return all_sound;
}

const FieldType type_particles = {.noun = "a map of names", .bind = bind_particles};

const Node *inherit_kind(Loader *loader, const Node *map) {
    const Entry *entry = node_find(map, "kind");
    if (!entry || entry->value->type != NODE_TEXT)
        return map;
    const Node *name = entry->value;
    void *kind = NULL;
    if (!g_hash_table_lookup_extended(loader->particles, name->text, NULL, &kind))
        loader_unknown(loader, name, "kind", loader_closest(loader, loader->particles, name->text));
    return kind ? merge_blocks(loader, &emitter_table, kind, map) : NULL;
}
