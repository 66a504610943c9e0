#include "load/checks/gas_rules.h"

#include "base/rotation.h"
#include "load/binding/block.h"
#include "load/binding/mistakes.h"
#include "load/fields/gas_source_fields.h"
#include "load/yaml/spelling.h"

// Whether all of a ball is over half way into where the gas thins out.
static bool is_in_fade(const Gas *gas, vec3s centre, float radius) {
    vec3s away = glms_vec3_sub(centre, gas->position);
    vec3s shares = glms_vec3_div(
        glms_vec3_subs((vec3s){{fabsf(away.x), away.y, fabsf(away.z)}}, radius), gas->size);
    return fmaxf(shares.x, shares.z) > (1 - GAS_SIDE_FADE) / 2 || shares.y > (1 - GAS_TOP_FADE) / 2;
}

static void warn_if_outside(Block *block, const Gas *gas) {
    const GasSource *source = block->object;
    // These may lie anywhere round their origin.
    if (!block->valid || source->shape.type >= SHAPE_MESH)
        return;
    vec3s least;
    vec3s greatest;
    value_bounds(&source->position, &least, &greatest);
    vec3s nearest = glms_vec3_minv(glms_vec3_maxv(gas->position, least), greatest);
    vec3s beyond =
        glms_vec3_muladds(gas->size, -0.5F, glms_vec3_abs(glms_vec3_sub(nearest, gas->position)));
    if (glms_vec3_max(beyond) > gas_source_width(source) && source->shape.type != SHAPE_CONE)
        block_warn(block, "position",
                   "'%s' is outside the box of '%s', so it gives nothing; its `position` is in the "
                   "scene, not in the box",
                   source->name, gas->name);
    else if (is_in_fade(gas, nearest, gas_source_width(source) / 2))
        block_warn(block, "position",
                   "'%s' is so near the side or the top of '%s' that its gas thins out at once; "
                   "make the box larger",
                   source->name, gas->name);
}

// A mesh's inside is not known until it is drawn.
static bool holds_ball(const Holdout *holdout, vec3s centre, float radius) {
    if (!holdout->solid || holdout->position.form != VALUE_CONSTANT ||
        holdout->rotation.form != VALUE_CONSTANT || holdout->size.form != VALUE_CONSTANT)
        return false;
    versors turn = turn_from_degrees(value_at(&holdout->rotation, 0), "xyz");
    vec3s away = glms_quat_rotatev(glms_quat_conjugate(turn),
                                   glms_vec3_sub(centre, value_at(&holdout->position, 0)));
    vec3s room = glms_vec3_subs(glms_vec3_scale(value_at(&holdout->size, 0), 0.5F), radius);
    if (glms_vec3_min(room) <= 0)
        return false;
    vec3s shares = glms_vec3_div(glms_vec3_abs(away), room);
    return (holdout->shape.type == MESH_CUBE && glms_vec3_max(shares) < 1) ||
           (holdout->shape.type == MESH_SPHERE && glms_vec3_norm(shares) < 1);
}

static void warn_if_shut_in(Block *block, const Scene *scene, const Gas *gas) {
    const GasSource *source = block->object;
    if (!block->valid || !gas->collide || source->position.form != VALUE_CONSTANT ||
        source->shape.type >= SHAPE_CONE)
        return;
    // One that holds the gas's box too is a room.
    for (int i = 0; i < scene->holdout_count; i++)
        if (holds_ball(&scene->holdouts[i], value_at(&source->position, 0),
                       gas_source_width(source) / 2) &&
            !holds_ball(&scene->holdouts[i], gas->position, glms_vec3_max(gas->size) / 2))
            block_warn(block, "position",
                       "'%s' is inside the holdout '%s', so its gas cannot get out; move it, or "
                       "give the holdout `solid: false`",
                       source->name, scene->holdouts[i].name);
}

static void warn_if_over_too_soon(Block *block, const Scene *scene, const Gas *gas) {
    const GasSource *source = block->object;
    if (block->valid && !scene->loop && source->start + source->duration <= gas->start)
        block_warn(block, "start",
                   "'%s' is over before '%s' begins at %g s, so it gives nothing; give the gas an "
                   "earlier `start`",
                   source->name, gas->name, gas->start);
}

void link_gas_sources(Loader *loader, const Scene *scene, const Gas *gas) {
    g_autoptr(GHashTable) emitters = NULL;
    for (int i = 0; i < gas->source_count; i++) {
        Block *block = loader_block(loader, &gas->sources[i]);
        bool is_valid = loader_block(loader, gas)->valid;
        if (is_valid)
            warn_if_over_too_soon(block, scene, gas);
        if (is_valid && !gas->sources[i].emitter_name) {
            warn_if_outside(block, gas);
            warn_if_shut_in(block, scene, gas);
        }
        if (!gas->sources[i].emitter_name)
            continue;
        if (!emitters) {
            emitters = g_hash_table_new(g_str_hash, g_str_equal);
            for (const Emitter *e = scene->emitters; e < scene->emitters + scene->emitter_count;
                 e++)
                g_hash_table_insert(emitters, (char *)e->name, (Emitter *)e);
        }
        GasSource *source = block->object;
        source->emitter = g_hash_table_lookup(emitters, source->emitter_name);
        if (source->emitter)
            continue;
        block->valid = false;
        report_unknown(loader, block_get(block, "emitter"), "emitter",
                       closest_name(loader, emitters, source->emitter_name));
    }
}

static void check_particles(Loader *loader, const Reach *reach, const GasSource *source) {
    double alive = births_within(reach, source->emitter, oldest_with_sweep(reach, source->emitter));
    if (alive > MOST_GAS_PARTICLES)
        block_error(loader_block(loader, source), "emitter",
                    "about %s particles of '%s' are alive at once, and the limit for a source of "
                    "gas is %s",
                    spelling_rough_words(alive).text, source->emitter_name,
                    spelling_words(MOST_GAS_PARTICLES).text);
}

void check_gas_budget(Loader *loader, const Reach *reach) {
    const Scene *scene = reach->scene;
    for (const Gas *gas = scene->gases; gas < scene->gases + scene->gas_count; gas++) {
        Block *block = loader_block(loader, gas);
        double period = fabs(elements_period(scene));
        double steps = (period > 0 ? period : reach->to - gas->start) / gas->step;
        if (steps > MOST_GAS_STEPS)
            block_error(block, block_get(block, "step") ? "step" : "start",
                        "'%s' would take about %s steps from its `start` to the end of the shot, "
                        "and the limit is %s",
                        gas->name, spelling_rough_words(steps).text,
                        spelling_words(MOST_GAS_STEPS).text);
        // An effect that never shows has a warning of its own.
        if (scene == loader->scene && period == 0 && gas->start > reach->to)
            block_warn(block, "start", "'%s' starts at %g s, after the shot ends", gas->name,
                       gas->start);
        for (int i = 0; i < gas->source_count; i++)
            if (gas->sources[i].emitter)
                check_particles(loader, reach, &gas->sources[i]);
    }
}
