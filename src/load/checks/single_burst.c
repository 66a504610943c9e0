#include "load/checks/single_burst.h"

#include "load/data/source.h"

static bool is_born_at_once(const Block *block) {
    const Emitter *emitter = block->object;
    return emitter->burst > 0 && !value_is_used(&emitter->rate) && emitter->per_distance == 0 &&
           (emitter->every == 0 || emitter->repeats == 1) && !emitter->loop &&
           !emitter->parent_name && !(emitter->sweep.present && emitter->sweep.duration > 0);
}

// NULL if living particles follow the field already.
static const char *way_to_follow(const Block *block, const char *name) {
    const Emitter *emitter = block->object;
    if (g_strv_contains(NAMES("color", "intensity", "opacity", "size"), name))
        return block_has_keyword(block, "lifetime") ? NULL : "write `lifetime: forever`, or ";
    if (g_strv_contains(NAMES("position", "follow", "rotation"), name))
        return emitter->attach ? NULL : "write `attach: true`, or ";
    return "";
}

static void check_field(Block *block, const char *name) {
    const Node *node = block_get(block, name);
    const Source *source = node ? source_of_map(node) : NULL;
    const char *way = source ? way_to_follow(block, name) : NULL;
    if (way)
        block_warn(block, name,
                   "'%s' is read at birth, so a single burst takes only one value from the %s; to "
                   "follow it, %skeep emitting with `rate` or `every`",
                   name, source->name, way);
}

void warn_if_data_is_read_once(Block *block) {
    if (!block->valid || !is_born_at_once(block))
        return;
    for (const Field *field = block->table->fields; field->name; field++) {
        if (field->forms & KEYED)
            check_field(block, field->name);
        // A beam's ends follow time. So do forces and a sweep's hold, which lie deeper.
        if (!field_is_block(field) || g_str_equal(field->name, "beam"))
            continue;
        for (const Field *inner = field->table->fields; inner->name; inner++) {
            g_autofree char *name = g_strconcat(field->name, ".", inner->name, NULL);
            if (inner->forms & KEYED)
                check_field(block, name);
        }
    }
}
