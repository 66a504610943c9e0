#include "load/data/source.h"

#include "load/binding/bind.h"
#include "load/data/reached_time.h"
#include "load/types/number_types.h"
#include "load/yaml/spelling.h"

const Source *const sources[] = {&table_source, &sound_source, &wiggle_source, &node_source, NULL};

const Source *source_of_map(const Node *map) {
    for (const Source *const *source = sources; *source; source++)
        for (const char *const *mark = (*source)->marks; *mark; mark++)
            if (node_find(map, *mark) && (!(*source)->needs_file || node_find(map, "file")))
                return *source;
    return NULL;
}

bool source_bind(const Source *source, Loader *loader, const Field *field, const Node *map,
                 Value *value) {
    // A kind need not be complete, but each of its values must.
    bool within_kind = loader->within_kind;
    loader->within_kind = false;
    Block settings = bind_block(loader, source->table, map, map->place,
                                arena_allocate(loader->scratch, 1, source->table->size));
    bool valid = settings.valid && source->make(&settings, field, value);
    loader->within_kind = within_kind;
    return valid;
}

static bool bind_later(G_GNUC_UNUSED Loader *loader, G_GNUC_UNUSED const Field *field,
                       G_GNUC_UNUSED const Node *node, G_GNUC_UNUSED void *member) {
    return true;
}

const FieldType type_like_field = {"a value of the field's own type", "{}", .bind = bind_later};

bool source_bind_setting(Block *settings, const char *name, Field like, Value *value) {
    Loader *loader = settings->loader;
    // What a node was bound to is remembered by its Field's address.
    Field *setting = arena_allocate(loader->scratch, 1, sizeof *setting);
    *setting = (Field){name,
                       like.type,
                       .storage = STORE_VALUE,
                       .default_yaml = like.default_yaml,
                       .least = like.least,
                       .most = like.most,
                       .above_least = like.above_least,
                       .forms = like.forms};
    *value = constant_new(loader->scratch, glms_vec3_zero());
    value->scalar = true;
    return bind_field(loader, setting, block_get(settings, name), value);
}

Key *source_new_keys(Block *settings, double count) {
    Loader *loader = settings->loader;
    if (count + (double)loader->spent->source_keys > MOST_SOURCE_KEYS) {
        block_error(settings, NULL,
                    "with the %s keys of this value, tables, sounds and wiggles pass the limit of "
                    "%s in all",
                    spelling_rough_words(count).text, spelling_words(MOST_SOURCE_KEYS).text);
        return NULL;
    }
    loader->spent->source_keys += (int64_t)count;
    return arena_allocate(loader->kept, (size_t)count, sizeof(Key));
}

bool source_keep_to_footage(Block *settings, const char *name, const char *what, Key *keys,
                            int *count) {
    if (keys_keep_frame_time(settings->loader))
        return true;
    const Clock *clock = &settings->loader->scene->clock;
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        double time = clock->keys.form == VALUE_ABSENT
                          ? keys[i].time * value_number_at(&clock->scale, 0)
                          : value_number_at(&clock->keys, keys[i].time);
        if (kept > 0 && time < keys[kept - 1].time)
            return block_error(settings, name,
                               "elements cannot follow %s while the scene's time runs backwards",
                               what);
        // While time stands still, the first key counts.
        if (kept == 0 || time > keys[kept - 1].time)
            keys[kept++] = (Key){time, keys[i].value};
    }
    *count = kept;
    return true;
}

Value source_value(const Field *field, Key *keys, int count, bool is_scalar) {
    double least = 0;
    double most = 0;
    field_range(field, &least, &most);
    if (field->above_least)
        least += 1e-6;
    for (Key *key = keys; key < keys + count; key++) {
        key->value = glms_vec3_clamp(key->value, (float)least, (float)most);
        if (field->type == &type_axis)
            key->value = glms_vec3_normalize(key->value);
    }
    return (Value){.form = VALUE_KEYS,
                   .count = count,
                   .keys = keys,
                   .scalar = is_scalar && field->type->spreads_number};
}
