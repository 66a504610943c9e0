#include "load/types/value_forms.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "load/binding/bind.h"
#include "load/binding/field_text.h"
#include "load/binding/mistakes.h"
#include "load/data/reached_time.h"
#include "load/data/source.h"
#include "load/types/named_points.h"
#include "load/types/text_types.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

const char *const key_paths[] = {"straight", "smooth", NULL};

bool read_number(Loader *loader, const Field *field, const Node *node, double *number) {
    if (node->type != NODE_TEXT || !spelling_number(node->text, number))
        return report_expected(loader, field, node, "a number");
    double least = 0;
    double most = 0;
    field_range(field, &least, &most);
    // Compared as a float, in which a tiny number is zero.
    if (*number >= least && *number <= most && (!field->above_least || (float)*number > least))
        return true;
    g_autofree char *range = field_describe_bound(field, *number);
    return report_expected(loader, field, node, range);
}

typedef struct {
    Loader *loader;
    const Field *field;
    Value *value;
    Key *keys;
} Binding;

static void begin(Binding *binding, ValueForm form, int count) {
    binding->keys = arena_allocate(binding->loader->kept, (size_t)count, sizeof(Key));
    *binding->value = (Value){.form = form, .count = count, .keys = binding->keys, .scalar = true};
}

static bool read_constant(Binding *binding, const Node *node, vec3s *constant) {
    const FieldType *type = binding->field->type;
    binding->value->scalar &= node->type == NODE_TEXT && type->spreads_number;
    return type->read(binding->loader, binding->field, node, constant);
}

static bool has_only(Loader *loader, const Node *map, const char *const *allowed) {
    bool valid = true;
    for (int i = 0; i < map->count && !problems_overflow(loader->problems); i++) {
        const Node *key = map->entries[i].key;
        if (!g_strv_contains(allowed, key->text))
            valid = report_unknown(loader, key, "field", suggest_nearest(key->text, allowed));
    }
    return valid;
}

static bool bind_range(Binding *binding, const Node *map) {
    Loader *loader = binding->loader;
    const Entry *min = node_find(map, "min");
    const Entry *max = node_find(map, "max");
    if (!has_only(loader, map, NAMES("min", "max")))
        return false;
    if (!min || !max)
        return problems_add(loader->problems, map->place, "a range needs both 'min' and 'max'");
    begin(binding, VALUE_RANGE, 2);
    bool valid = read_constant(binding, min->value, &binding->keys[0].value);
    valid &= read_constant(binding, max->value, &binding->keys[1].value);
    // The corners of a box, or two colours, may come in either order.
    if (valid && binding->value->scalar && binding->keys[0].value.x > binding->keys[1].value.x)
        return problems_add(loader->problems, map->place, "'min' is greater than 'max'");
    return valid;
}

static bool bind_picks(Binding *binding, const Node *map) {
    const Node *list = node_find(map, "pick")->value;
    bool valid = has_only(binding->loader, map, NAMES("pick"));
    if (list->type != NODE_LIST || list->count == 0)
        return problems_add(binding->loader->problems, list->place,
                            "'pick' must be a list of one or more values");
    begin(binding, VALUE_PICK, list->count);
    for (int i = 0; i < list->count; i++)
        valid &= read_constant(binding, list->entries[i].value, &binding->keys[i].value);
    return valid;
}

static int compare_times(const void *first, const void *second) {
    double a = ((const Key *)first)->time;
    double b = ((const Key *)second)->time;
    return (a > b) - (a < b);
}

static bool bind_keys(Binding *binding, const Node *map) {
    static const Field seconds = {"key time", RANGE(-MOST_SECONDS, MOST_SECONDS)};
    static const Field share = {"share of life", RANGE(0, 1)};
    Loader *loader = binding->loader;
    if (map->type != NODE_MAP || map->count == 0)
        return problems_add(loader->problems, map->place,
                            "keys must be a map of times, such as {0: A, 1: B}");
    begin(binding, VALUE_KEYS, map->count);
    const Field *time = binding->field->forms & OVER_LIFE ? &share : &seconds;
    bool valid = true;
    for (int i = 0; i < map->count; i++) {
        valid &= read_number(loader, time, map->entries[i].key, &binding->keys[i].time);
        valid &= read_constant(binding, map->entries[i].value, &binding->keys[i].value);
    }
    qsort(binding->keys, (size_t)map->count, sizeof(Key), compare_times);
    for (int i = 1; valid && i < map->count; i++)
        if (binding->keys[i].time == binding->keys[i - 1].time)
            return problems_add(loader->problems, map->place, "two keys have the time %g",
                                binding->keys[i].time);
    return valid;
}

static bool bind_animation(Binding *binding, const Node *map) {
    static const Field ease_field = {.name = "ease", .type = &type_ease};
    static const Field path_field = {.name = "path", .type = &type_choice, .choices = key_paths};
    Loader *loader = binding->loader;
    const Entry *ease = node_find(map, "ease");
    const Entry *path = node_find(map, "path");
    int smooth = 0;
    bool valid = has_only(loader, map, NAMES("keys", "ease", "path"));
    valid &= bind_keys(binding, node_find(map, "keys")->value);
    valid &= bind_field(loader, &ease_field, ease ? ease->value : NULL, &binding->value->ease);
    valid &= bind_field(loader, &path_field, path ? path->value : NULL, &smooth);
    binding->value->smooth = smooth;
    return valid;
}

static bool bind_map(Binding *binding, const Node *map) {
    Forms forms = binding->field->forms;
    bool is_pick = node_find(map, "pick");
    if (node_find(map, "keys") && forms & (KEYED | OVER_LIFE))
        return bind_animation(binding, map);
    const Source *source = forms & KEYED ? source_of_map(map) : NULL;
    if (source)
        return source_bind(source, binding->loader, binding->field, map, binding->value);
    if (node_find(map, "file") && forms & KEYED)
        return problems_add(
            binding->loader->problems, map->place,
            "beside `file`, a table needs `column` or `columns`, and a sound needs `max`");
    bool is_range = !node_find(map, "file") && (node_find(map, "min") || node_find(map, "max"));
    if (forms & OVER_LIFE && !is_range && !is_pick)
        return bind_keys(binding, map);
    if (forms & RANDOM && is_range)
        return bind_range(binding, map);
    if (forms & RANDOM && is_pick)
        return bind_picks(binding, map);
    g_autofree char *wanted = field_describe(binding->field);
    const char *hint = node_find(map, "keys") ? binding->field->keys_hint : NULL;
    return problems_add(binding->loader->problems, map->place, "'%.60s' must be %s%s",
                        binding->field->name, wanted, hint ? hint : "");
}

// Whether smooth keys come back to their first value as the scene's loop does.
static bool closes_loop(const Loader *loader, const Field *field, const Value *value) {
    if (!value->smooth || value->count < 3 || field->forms & OVER_LIFE)
        return false;
    const Key *first = value->keys;
    const Key *last = first + value->count - 1;
    double period = keys_period(loader);
    // A period is the duration, rounded up to whole frames.
    return period > 0 && first->time == 0 && glms_vec3_eqv(first->value, last->value) &&
           fabs(last->time - period) < period / scene_frame_count(loader->scene);
}

static bool bind_form(Loader *loader, const Field *field, const Node *node, Value *value) {
    Binding binding = {.loader = loader, .field = field, .value = value};
    if (node->type == NODE_MAP) {
        bool valid = bind_map(&binding, node);
        value->closed = valid && closes_loop(loader, field, value);
        return valid;
    }
    if (field->forms & OVER_LIFE)
        return report_expected(loader, field, node, "a curve such as {0: A, 1: B}");
    const Value *point =
        field->type->takes_points && field->forms & KEYED ? find_point(loader, node) : NULL;
    if (point) {
        *value = *point;
        return point->form != VALUE_ABSENT;
    }
    begin(&binding, VALUE_CONSTANT, 1);
    return read_constant(&binding, node, &binding.keys->value);
}

typedef struct BoundValue {
    const Field *field;
    const Node *points;  // that a name in it was looked up in
    const Loader *scene; // whose clock, loop and seed the keys hang on; else NULL
    uint32_t route;      // that a wiggle's noise hangs on; else 0
    Value value;
    bool valid;
    struct BoundValue *next; // the same node, bound to another field or with other points
} BoundValue;

static bool bind_value(Loader *loader, const Field *field, const Node *node, Value *value) {
    BoundValue *first = g_hash_table_lookup(loader->values, node);
    BoundValue *bound = first;
    const Node *points = field->type->takes_points ? loader->points_node : NULL;
    const Source *source = source_of_map(node);
    // A point may come from a source too.
    bool is_of_scene = source || (points && node->type == NODE_TEXT) || node_find(node, "path");
    const Loader *scene = is_of_scene ? loader : NULL;
    uint32_t route = source == &wiggle_source ? route_hash(loader->route) : 0;
    while (bound && (bound->field != field || bound->points != points || bound->scene != scene ||
                     bound->route != route))
        bound = bound->next;
    if (!bound) {
        bound = arena_allocate(loader->scratch, 1, sizeof *bound);
        *bound = (BoundValue){field, points, scene, route, .next = first};
        bound->valid = bind_form(loader, field, node, &bound->value);
        g_hash_table_insert(loader->values, (Node *)node, bound);
    }
    *value = bound->valid ? bound->value : (Value){0};
    return bound->valid;
}

bool bind_quantity(Loader *loader, const Field *field, const Node *node, void *member) {
    if (field->storage == STORE_VALUE)
        return bind_value(loader, field, node, member);
    if (field->storage == STORE_DOUBLE)
        return read_number(loader, field, node, member);
    vec3s constant = {0};
    if (!field->type->read(loader, field, node, &constant))
        return false;
    memcpy(member, &constant, field->size); // a float takes x
    return true;
}
