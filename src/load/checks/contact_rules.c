#include "load/checks/contact_rules.h"

#include "load/binding/mistakes.h"
#include "scene/limits.h"

void finish_contact(Block *block, Emitter *emitter) {
    Collide *collide = &emitter->collide;
    collide->present &= block_get(block, "collide") != NULL;
    if (block_get(block, "ride") && !emitter->ride.gas_name && block_trusts(block, NAMES("ride")))
        block_error(block, "ride", "'ride' needs the name of a `gas`");
    if (emitter->ride.gas_name && (emitter->reverse || emitter->ease != EASE_LINEAR))
        block_error(block, "ride",
                    "'ride' cannot go with `reverse` or `ease`, as particles keep the gas's time");
    if (collide->present && collide->on_hit == HIT_KILL && emitter->reverse)
        block_error(block, "collide.on_hit",
                    "`on_hit: kill` cannot go with `reverse`, as a particle would die before it "
                    "sets off; use `stick`");
}

static void refuse_feedback(Block *block, const Emitter *rider, const Gas *gas) {
    for (const GasSource *source = gas->sources; source < gas->sources + gas->source_count;
         source++) {
        const Emitter *ancestor = source->emitter;
        for (int i = 0; ancestor && ancestor != rider && i < MOST_GENERATIONS; i++)
            ancestor = ancestor->parent;
        if (ancestor != rider)
            continue;
        block_error(block, "ride",
                    "'%s' cannot ride a gas, as the source '%s' of '%s' depends on its particles",
                    rider->name, source->name, gas->name);
        return;
    }
}

void link_rides(Loader *loader, const Scene *scene) {
    g_autoptr(GHashTable) gases = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Gas *gas = scene->gases; gas < scene->gases + scene->gas_count; gas++)
        g_hash_table_insert(gases, (char *)gas->name, (Gas *)gas);
    for (int i = 0; i < scene->emitter_count; i++) {
        const char *name = scene->emitters[i].ride.gas_name;
        if (!name)
            continue;
        Block *block = loader_block(loader, &scene->emitters[i]);
        Emitter *emitter = block->object;
        emitter->ride.gas = g_hash_table_lookup(gases, name);
        if (!emitter->ride.gas) {
            const Node *written = block_get(block, "ride.gas");
            block->valid = false;
            report_unknown(loader, written ? written : block_get(block, "ride"), "gas",
                           closest_name(loader, gases, name));
        }
        for (int k = 0; k < scene->gas_count && block->valid; k++)
            refuse_feedback(block, emitter, &scene->gases[k]);
    }
}

static char *holdout_hint(Loader *loader, const char *name) {
    enum { MOST_LISTED = 8 };
    const Scene *shot = loader->scene;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GString *hint =
        g_string_new(shot->holdout_count > 0 ? "; the holdouts are" : "; there are none");
    bool has_file = false;
    for (int i = 0; i < shot->holdout_count; i++) {
        const Holdout *holdout = &shot->holdouts[i];
        g_hash_table_add(names, (char *)holdout->name);
        has_file |= holdout->shape.type == MESH_FILE;
        if (i < MOST_LISTED)
            g_string_append_printf(hint, "%s '%s'", i > 0 ? "," : "", holdout->name);
    }
    g_string_append(hint, shot->holdout_count > MOST_LISTED ? " and more" : "");
    g_string_append(
        hint, has_file ? ". One object of a file needs a holdout of its own, with `node`" : "");
    const char *closest = closest_name(loader, names, name);
    if (closest)
        g_string_printf(hint, "; did you mean '%s'?", closest);
    return g_string_free(hint, false);
}

// A scene that is made to be placed may name the holdouts of its own preview.
static void check_choice(Block *block, Loader *loader, bool is_placed, const char *field,
                         HoldoutChoice choice) {
    for (int i = 0; i < choice.count; i++) {
        const Holdout *holdout = scene_find_holdout(loader->scene, choice.names[i]);
        if (holdout && holdout->solid)
            continue;
        g_autofree char *hint = holdout ? NULL : holdout_hint(loader, choice.names[i]);
        if (holdout)
            block_warn(block, field, "the holdout '%s' is not `solid`, so nothing meets it",
                       holdout->name);
        else if (is_placed)
            block_warn(block, field, "the outermost scene has no holdout '%.60s'%s",
                       choice.names[i], hint);
        else
            block_error(block, field, "unknown holdout '%.60s'%s", choice.names[i], hint);
    }
}

void check_holdout_choices(Loader *loader, const Scene *scene) {
    bool is_placed = scene != loader->scene;
    bool is_bare = !is_placed && !scene_has_solid(scene);
    for (const Emitter *emitter = scene->emitters; emitter < scene->emitters + scene->emitter_count;
         emitter++) {
        if (!emitter->collide.present)
            continue;
        Block *block = loader_block(loader, emitter);
        check_choice(block, loader, is_placed, "collide.holdouts", emitter->collide.holdouts);
        if (is_bare && block->valid)
            block_warn(block, "collide", "there are no solid `holdouts` for '%s' to collide with",
                       emitter->name);
    }
    for (const Bolt *bolt = scene->bolts; bolt < scene->bolts + scene->bolt_count; bolt++) {
        if (!bolt_meets_set(bolt))
            continue;
        Block *block = loader_block(loader, bolt);
        check_choice(block, loader, is_placed, "holdouts", bolt->holdouts);
        if (is_bare && block->valid)
            block_warn(block, bolt->avoid ? "avoid" : "seek",
                       "there are no solid `holdouts` for '%s' to meet", bolt->name);
    }
}
