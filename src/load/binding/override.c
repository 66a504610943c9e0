#include "load/binding/override.h"

#include <string.h>

#include "load/binding/merge.h"
#include "load/binding/mistakes.h"
#include "load/binding/typed_text.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

typedef struct {
    Loader *loader;
    const Table *root_table;
    Place place;
    const Node *value;
    bool merges; // a map of fields or of names changes only those that it holds
} Override;

// What the tables say of the node that the path has reached.
typedef struct {
    const Table *table; // of its fields or, if it is a map of names, of its entries' fields
    const Field *names; // the field that makes it a map of names
    int depth;
} Level;

static const Node *set_within(const Override *override, const Node *node, Level level,
                              const char *path);

// A name, or a key's time, may itself hold dots.
static size_t step_length(const Node *map, Level level, const char *path) {
    double time = 0;
    if (!level.table && spelling_number(path, &time))
        return strlen(path);
    size_t longest = strcspn(path, ".");
    for (int i = 0; i < map->count; i++) {
        size_t length = strlen(map->entries[i].key->text);
        if (length > longest && strncmp(path, map->entries[i].key->text, length) == 0 &&
            (path[length] == '.' || !path[length]))
            longest = length;
    }
    return longest;
}

static Level level_below(Level level, const char *key) {
    Level below = {.depth = level.depth + 1};
    const Field *field = level.table && !level.names ? table_find(level.table, key) : NULL;
    if (level.names)
        below.table = level.table;
    else if (field)
        below.table = field->table;
    if (field && field->type->holds_names)
        below.names = field;
    return below;
}

// A new element must be given whole, under a name that is no slip for another.
static bool may_create(const Override *override, const Node *map, Level level, const Node *key,
                       bool is_whole) {
    if (!level.names || level.depth > 1)
        return true; // deeper names, such as a force's, may come from a kind
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < map->count; i++)
        g_hash_table_add(names, (char *)map->entries[i].key->text);
    const char *closest = closest_name(override->loader, names, key->text);
    bool is_numbered_sibling =
        closest && (strlen(key->text) < 3 || strpbrk(key->text, "0123456789"));
    if (is_whole && override->value->type != NODE_NULL && (!closest || is_numbered_sibling))
        return true;
    g_autofree char *noun = g_strdup_printf("name under '%s':", level.names->name);
    return report_unknown(override->loader, key, noun, closest);
}

static Node *counted_copy(const Override *override, const Node *node, int extra) {
    override->loader->spent->values += node->count;
    return node_copy(override->loader->scratch, node, extra);
}

// The part of a path that is meant for the scene inside a block, or NULL.
static const char *path_inside(const Override *override, const Table *table, const char *path) {
    size_t length = strcspn(path, ".");
    g_autofree char *step = g_strndup(path, length);
    if (g_str_equal(step, table->passes_on))
        return path[length] ? path + length + 1 : NULL;
    bool is_inner = path[length] || table_find(override->root_table, step);
    return is_inner && !table_find(table, step) ? path : NULL;
}

// Adds to the end of the block's own overrides, so that it wins over them.
static const Node *pass_on(const Override *override, Node *block, const char *field,
                           const char *path) {
    Arena *scratch = override->loader->scratch;
    Entry *entry = node_find(block, field);
    if (!entry) {
        entry = &block->entries[block->count++];
        entry->key = node_new_text(scratch, override->place, field);
        entry->value = node_copy(scratch, entry->key, 0);
    }
    if (entry->value->type == NODE_TEXT || entry->value->type == NODE_LIST)
        return block; // binding reports it
    Node *overrides = counted_copy(override, entry->value, 2);
    const Node *key = node_new_text(scratch, override->place, path);
    // The block's overrides merge, so to replace is to empty first.
    if (!override->merges && override->value->type == NODE_MAP)
        overrides->entries[overrides->count++] = (Entry){key, node_copy(scratch, key, 0)};
    overrides->entries[overrides->count++] = (Entry){key, override->value};
    entry->value = overrides;
    return block;
}

static bool has_entries(const Node *node) {
    return node->type == NODE_MAP && node->count > 0;
}

// Applies each entry of the override's map to `node`, as a path that begins with `prefix`.
static const Node *merge_into(const Override *override, const Node *node, Level level,
                              const char *prefix) {
    const Node *map = override->value;
    for (int i = 0; i < map->count && override->loader->spent->values <= MOST_NODES; i++) {
        Override each = *override;
        each.place = map->entries[i].key->place;
        each.value = map->entries[i].value;
        g_autofree char *path = g_strconcat(prefix, map->entries[i].key->text, NULL);
        const Node *changed = set_within(&each, node, level, path);
        node = changed ? changed : node;
    }
    return node;
}

static const Node *set_in_list(const Override *override, const Node *list, Level level,
                               const char *path) {
    char *end = NULL;
    guint64 index = g_ascii_strtoull(path, &end, 10);
    if (end == path || (*end && *end != '.') || index >= (guint64)list->count) {
        problems_add(override->loader->problems, override->place,
                     "'%.60s' is not an index into a list of %d; the first is 0", path,
                     list->count);
        return NULL;
    }
    Node *copy = counted_copy(override, list, 0);
    Entry *entry = &copy->entries[index];
    level.depth++;
    entry->value = *end ? set_within(override, entry->value, level, end + 1) : override->value;
    return entry->value ? copy : NULL;
}

static const Node *set_within(const Override *override, const Node *node, Level level,
                              const char *path) {
    Loader *loader = override->loader;
    if (!*path || *path == '.' || level.depth >= MOST_NESTING) {
        problems_add(loader->problems, override->place, "%s",
                     override->place.origin->is_override
                         ? "write PATH=VALUE, such as emitters.sparks.rate=500"
                         : "write PATH: VALUE, such as emitters.sparks.rate: 500");
        return NULL;
    }
    if (node->type == NODE_LIST)
        return set_in_list(override, node, level, path);
    node = expand_shorthand(loader, level.names ? NULL : level.table, node);
    Node *map = counted_copy(override, node, 1);
    bool holds_scene = level.table && !level.names && level.table->passes_on;
    const char *inside = holds_scene ? path_inside(override, level.table, path) : NULL;
    if (inside)
        return pass_on(override, map, level.table->passes_on, inside);
    bool merges = override->merges && has_entries(override->value);
    if (merges && holds_scene && g_str_equal(path, level.table->passes_on)) {
        g_autofree char *prefix = g_strconcat(path, ".", NULL);
        return merge_into(override, map, level, prefix);
    }
    size_t length = step_length(map, level, path);
    g_autofree char *name = g_strndup(path, length);
    const Node *key = node_new_text(loader->scratch, override->place, name);
    Entry *entry = node_find(map, name);
    if (!entry) {
        if (!may_create(override, map, level, key, !path[length]))
            return NULL;
        entry = &map->entries[map->count++];
        *entry = (Entry){key, node_copy(loader->scratch, key, 0)};
    }
    Level below = level_below(level, name);
    bool holds_fields = (below.table || below.names) &&
                        (has_entries(entry->value) || entry->value->type == NODE_TEXT);
    if (path[length])
        entry->value = set_within(override, entry->value, below, path + length + 1);
    else if (merges && holds_fields)
        entry->value = merge_into(override, entry->value, below, "");
    else
        *entry = (Entry){key, override->value};
    return entry->value ? map : NULL;
}

static const Node *apply(const Override *override, const Node *root, const char *path) {
    const Node *changed = set_within(override, root, (Level){.table = override->root_table}, path);
    return changed ? changed : root;
}

const Node *apply_entry(Loader *loader, const Table *table, const Node *root, const Entry *entry) {
    return apply(&(Override){loader, table, entry->key->place, entry->value, .merges = true}, root,
                 entry->key->text);
}

const Node *apply_override(Loader *loader, const Table *table, const Node *root,
                           const char *assignment, int rank) {
    Origin *origin = arena_allocate(loader->scratch, 1, sizeof *origin);
    *origin = (Origin){arena_adopt(loader->scratch, g_strdup_printf("--set %.200s", assignment)),
                       rank, true, loader->origin->folder};
    Place place = {origin, 1, 1};
    const char *equals = strchr(assignment, '=');
    g_autofree char *path = g_strndup(assignment, equals ? (gsize)(equals - assignment) : 0);
    const char *text = equals ? equals + 1 : "";
    g_autofree char *words = typed_text_is_wanted(path) ? typed_text_read(text) : NULL;
    // The shell has already taken the quotes off a colour.
    const Node *value =
        words || *text == '#'
            ? node_new_text(loader->scratch, place, words ? words : text)
            : document_parse(loader->scratch, loader->problems, origin, text, strlen(text));
    Override override = {loader, table, place, value, .merges = false};
    return value ? apply(&override, root, g_strstrip(path)) : root;
}
