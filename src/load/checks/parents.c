#include "load/checks/parents.h"

#include <stdlib.h>
#include <string.h>

#include "load/binding/mistakes.h"
#include "load/binding/relevance.h"
#include "load/checks/contact_rules.h"
#include "load/checks/gas_rules.h"
#include "scene/limits.h"
#include "scene/span.h"

// Whether the parent's particles ever have the event.
static void check_event(Block *block, const Emitter *parent, Trigger trigger) {
    if (!parent || !loader_block(block->loader, parent)->valid)
        return;
    bool is_killed = parent->collide.present && parent->collide.on_hit == HIT_KILL;
    if (trigger == TRIGGER_DEATH && emitter_lives_forever(parent) && !is_killed)
        block_error(block, block_get(block, "trigger") ? "trigger" : "parent",
                    "'%s' lives `forever`, so it has no death; choose another `trigger`",
                    parent->name);
    if (trigger != TRIGGER_BOUNCE)
        return;
    if (!parent->floor.present && !parent->collide.present)
        block_error(block, "trigger", "'%s' has no `floor` to bounce on, and does not `collide`",
                    parent->name);
    else if (parent->ease != EASE_LINEAR || parent->reverse)
        block_error(block, "trigger",
                    "`trigger: bounce` cannot be used while '%s' has `ease` or `reverse`",
                    parent->name);
}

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
    check_event(block, parent, trigger);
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

// Each of a scene's arrays is sorted by the name that its structs begin with.
static int compare_with_name(const void *name, const void *part) {
    return strcmp(name, *(const char *const *)part);
}

static const void *find_named(const char *name, const void *parts, int count, size_t size) {
    return count > 0 ? bsearch(name, parts, (size_t)count, size, compare_with_name) : NULL;
}

static bool find_element(const Scene *scene, const char *name, const Emitter **emitter,
                         const Bolt **bolt) {
    *bolt = find_named(name, scene->bolts, scene->bolt_count, sizeof(Bolt));
    *emitter =
        *bolt ? NULL : find_named(name, scene->emitters, scene->emitter_count, sizeof(Emitter));
    return *emitter || *bolt;
}

// The effect that a name such as "left.flames" begins with, or NULL.
static const Effect *effect_leading(const Scene *scene, const char *name) {
    g_autofree char *first = g_strndup(name, strcspn(name, "."));
    return find_named(first, scene->effects, scene->effect_count, sizeof(Effect));
}

// "; 'sky' has sky.strikes, sky.rain", for the scene that the first `known` bytes of a name lead
// to.
static char *list_parents(const Scene *scene, const char *name, int known) {
    enum { MOST_LISTED = 8 };
    int elements = scene->bolt_count + scene->emitter_count;
    int count = elements + scene->effect_count;
    GString *list = g_string_new(NULL);
    g_string_printf(list, "; '%.*s' has%s", known - 1, name, count > 0 ? "" : " nothing in it");
    for (int i = 0; i < MIN(count, MOST_LISTED); i++) {
        const char *part = i < scene->bolt_count ? scene->bolts[i].name
                           : i < elements        ? scene->emitters[i - scene->bolt_count].name
                                                 : scene->effects[i - elements].name;
        g_string_append_printf(list, "%s %.*s%s%s", i > 0 ? "," : "", known, name, part,
                               i < elements ? "" : ".NAME");
    }
    return g_string_free(g_string_append(list, count > MOST_LISTED ? " and more" : ""), false);
}

// `rest` is the end of the parent's name, which none of the elements of `scene` has.
static void report_unknown_parent(Block *block, const Scene *scene, const char *rest) {
    const Node *written = block_get(block, "parent");
    block->valid = false;
    if (problems_overflow(block->loader->problems))
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < scene->emitter_count; i++)
        g_hash_table_add(names, (char *)scene->emitters[i].name);
    for (int i = 0; i < scene->bolt_count; i++)
        g_hash_table_add(names, (char *)scene->bolts[i].name);
    const char *closest = closest_name(block->loader, names, rest);
    int known = (int)(strlen(written->text) - strlen(rest));
    if (!closest && known > 0) {
        g_autofree char *list = list_parents(scene, written->text, known);
        problems_add(block->loader->problems, written->place, "unknown parent '%.60s'%s",
                     written->text, list);
        return;
    }
    g_autofree char *meant =
        closest ? g_strdup_printf("%.*s%s", known, written->text, closest) : NULL;
    report_unknown(block->loader, written, "parent", meant);
}

static void find_parent(Block *block, const Scene *scene) {
    Emitter *emitter = block->object;
    const char *name = emitter->parent_name;
    if (find_element(scene, name, &emitter->parent, &emitter->parent_bolt))
        return;
    if (strchr(name, '.') || effect_leading(scene, name))
        block->valid = problems_add(
            block->loader->problems, block_get(block, "parent")->place,
            "unknown parent '%.60s'; an emitter's parent is an emitter or a bolt of its own file, "
            "and only an effect's `parent` can reach into another effect",
            name);
    else
        report_unknown_parent(block, scene, name);
}

static void find_effect_parent(Block *block, const Scene *scene) {
    Effect *effect = block->object;
    const Effect **path =
        arena_allocate(block->loader->kept, MOST_EFFECT_DEPTH, sizeof(const Effect *));
    effect->parent_path = path;
    const char *rest = effect->parent_name;
    while (!find_element(scene, rest, &effect->parent, &effect->parent_bolt)) {
        const Effect *within = effect_leading(scene, rest);
        const char *dot = strchr(rest, '.');
        if (!within)
            report_unknown_parent(block, scene, rest);
        else if (!dot)
            block_error(block, "parent",
                        "'%.60s' is an effect; name an emitter or a bolt in it, as in %.60s.NAME",
                        effect->parent_name, effect->parent_name);
        if (!within || !dot || !within->scene) {
            block->valid = false;
            return;
        }
        path[effect->parent_depth++] = within;
        scene = within->scene;
        rest = dot + 1;
    }
}

static void check_effect_trigger(Block *block, Effect *effect) {
    if (effect->trigger == TRIGGER_NONE)
        effect->trigger = effect->parent ? TRIGGER_DEATH : TRIGGER_IMPACT;
    if (effect->parent && effect->trigger == TRIGGER_IMPACT)
        block_error(block, "trigger",
                    "an emitter's triggers for an effect are birth, bounce and death");
    else if (effect->parent_bolt && effect->trigger != TRIGGER_IMPACT)
        block_error(block, "trigger", "a bolt's trigger for an effect is impact");
    check_event(block, effect->parent, effect->trigger);
}

static void check_effect_ancestry(Block *block, const Effect *effect) {
    const Effect *ancestor = effect;
    for (int generation = 0; ancestor->parent_depth > 0; generation++) {
        if (generation == MOST_GENERATIONS) {
            block_error(block, "parent", "'%s' passes the limit of %d generations of effects",
                        effect->name, MOST_GENERATIONS);
            return;
        }
        ancestor = ancestor->parent_path[0];
        if (ancestor == effect) {
            block_error(block, "parent", "parents form a cycle: '%s' descends from itself",
                        effect->name);
            return;
        }
    }
}

// A full name such as "left.flames" must stand for one thing.
static void check_apart_from_effects(Block *block, const Scene *scene, const char *name) {
    const Effect *effect = effect_leading(scene, name);
    if (effect && g_str_equal(effect->name, name))
        block_error(block, NULL, "an effect is named '%s' too", name);
    else if (effect)
        block_error(block, NULL, "names that begin with '%s.' belong to the effect '%s'",
                    effect->name, effect->name);
}

static void check_names(Loader *loader, const Scene *scene) {
    for (int i = 0; i < scene->emitter_count; i++)
        check_apart_from_effects(loader_block(loader, &scene->emitters[i]), scene,
                                 scene->emitters[i].name);
    for (int i = 0; i < scene->bolt_count; i++) {
        const char *name = scene->bolts[i].name;
        Block *block = loader_block(loader, &scene->bolts[i]);
        if (find_named(name, scene->emitters, scene->emitter_count, sizeof(Emitter)))
            block_error(block, NULL, "an emitter is named '%s' too", name);
        check_apart_from_effects(block, scene, name);
    }
    for (int i = 0; i < scene->gas_count; i++) {
        const char *name = scene->gases[i].name;
        Block *block = loader_block(loader, &scene->gases[i]);
        const Emitter *emitter = NULL;
        const Bolt *bolt = NULL;
        if (find_element(scene, name, &emitter, &bolt))
            block_error(block, NULL, "%s is named '%s' too", bolt ? "a bolt" : "an emitter", name);
        check_apart_from_effects(block, scene, name);
    }
}

static void link_emitters(Loader *loader, const Scene *scene) {
    for (int i = 0; i < scene->emitter_count; i++)
        if (scene->emitters[i].parent_name)
            find_parent(loader_block(loader, &scene->emitters[i]), scene);
    for (int i = 0; i < scene->emitter_count; i++) {
        Block *block = loader_block(loader, &scene->emitters[i]);
        if (!scene->emitters[i].parent_name)
            continue;
        if (block->valid)
            check_trigger(block, block->object);
        check_ancestry(block, block->object);
    }
}

static void link_effects(Loader *loader, const Scene *scene) {
    for (int i = 0; i < scene->effect_count; i++)
        if (scene->effects[i].parent_name)
            find_effect_parent(loader_block(loader, &scene->effects[i]), scene);
    for (int i = 0; i < scene->effect_count; i++) {
        Block *block = loader_block(loader, &scene->effects[i]);
        if (!scene->effects[i].parent && !scene->effects[i].parent_bolt)
            continue;
        if (block->valid)
            check_effect_trigger(block, block->object);
        check_effect_ancestry(block, block->object);
    }
}

void link_parents(Loader *loader, const Scene *scene) {
    check_names(loader, scene);
    link_emitters(loader, scene);
    link_effects(loader, scene);
    for (int i = 0; i < scene->gas_count; i++)
        link_gas_sources(loader, scene, &scene->gases[i]);
    link_rides(loader, scene);
}
