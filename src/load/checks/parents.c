#include "load/checks/parents.h"

#include "load/binding/mistakes.h"
#include "load/binding/relevance.h"
#include "scene/limits.h"

static void check_trigger(Block *block, Emitter *emitter) {
    const Emitter *parent = emitter->parent;
    if (emitter->trigger == TRIGGER_NONE && !block_get(block, "trigger"))
        emitter->trigger = parent ? TRIGGER_DEATH : TRIGGER_IMPACT;
    Trigger trigger = emitter->trigger;
    if (parent && (trigger == TRIGGER_NONE || trigger >= TRIGGER_IMPACT))
        block_error(block, "trigger", "an emitter's triggers are birth, life, bounce and death");
    else if (!parent && trigger < TRIGGER_IMPACT)
        block_error(block, "trigger", "a bolt's triggers are impact and channel");
    else if (emitter->rate.form == VALUE_KEYS)
        block_error(block, "rate", "a sub-emitter's 'rate' cannot have keys");
    else if (trigger == TRIGGER_LIFE && !block_get(block, "rate"))
        block_error(block, "trigger", "`trigger: life` needs a `rate`");
    else if (trigger != TRIGGER_LIFE && value_is_used(&emitter->rate) && isinf(emitter->duration))
        block_error(block, "rate", "a sub-emitter's 'rate' needs a `duration`%s",
                    parent ? ", or `trigger: life`" : "");
    if (trigger == TRIGGER_LIFE) {
        refuse_field(block, "burst", "with a `trigger` other than life", NAMES("trigger"));
        emitter->burst = 0;
    }
    if (trigger != TRIGGER_LIFE && !block_get(block, "rate"))
        refuse_field(block, "duration", "to a sub-emitter with `rate`",
                     NAMES("parent", "trigger", "rate"));
    if (!parent || trigger != TRIGGER_BOUNCE || !loader_block(block->loader, parent)->valid)
        return;
    if (!parent->floor.present)
        block_error(block, "trigger", "'%s' has no `floor` to bounce on", parent->name);
    else if (parent->ease != EASE_LINEAR || parent->reverse)
        block_error(block, "trigger",
                    "`trigger: bounce` cannot be used while '%s' has `ease` or `reverse`",
                    parent->name);
}

static void check_ancestry(Block *block, const Emitter *emitter) {
    const Emitter *ancestor = emitter;
    for (int generation = 0; ancestor && ancestor->parent_name; generation++) {
        if (generation == MOST_GENERATIONS) {
            block_error(block, "parent", "'%s' passes the limit of %d generations of sub-emitters",
                        emitter->name, MOST_GENERATIONS);
            return;
        }
        ancestor = ancestor->parent;
        if (ancestor == emitter) {
            block_error(block, "parent", "sub-emitters form a cycle: '%s' descends from itself",
                        emitter->name);
            return;
        }
    }
}

static void find_parent(Block *block, GHashTable *elements) {
    Emitter *emitter = block->object;
    const Block *parent = g_hash_table_lookup(elements, emitter->parent_name);
    if (!parent)
        block->valid = report_unknown(block->loader, block_get(block, "parent"), "parent",
                                      closest_name(block->loader, elements, emitter->parent_name));
    else if (parent->table == block->table)
        emitter->parent = parent->object;
    else
        emitter->parent_bolt = parent->object;
}

void link_emitters(Loader *loader, const Scene *scene) {
    g_autoptr(GHashTable) elements = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < scene->emitter_count; i++)
        g_hash_table_insert(elements, (char *)scene->emitters[i].name,
                            loader_block(loader, &scene->emitters[i]));
    for (int i = 0; i < scene->bolt_count; i++) {
        Block *block = loader_block(loader, &scene->bolts[i]);
        if (!g_hash_table_insert(elements, (char *)scene->bolts[i].name, block))
            block_error(block, NULL, "an emitter is named '%s' too", scene->bolts[i].name);
    }
    for (int i = 0; i < scene->emitter_count; i++)
        if (scene->emitters[i].parent_name)
            find_parent(loader_block(loader, &scene->emitters[i]), elements);
    for (int i = 0; i < scene->emitter_count; i++) {
        Block *block = loader_block(loader, &scene->emitters[i]);
        if (!scene->emitters[i].parent_name)
            continue;
        if (block->valid)
            check_trigger(block, block->object);
        check_ancestry(block, block->object);
    }
}
