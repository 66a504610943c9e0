#include "load/checks/gas_rules.h"

#include "load/binding/block.h"
#include "load/binding/mistakes.h"
#include "load/fields/gas_source_fields.h"
#include "load/yaml/spelling.h"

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
}

void link_gas_sources(Loader *loader, const Scene *scene, const Gas *gas) {
    g_autoptr(GHashTable) emitters = NULL;
    for (int i = 0; i < gas->source_count; i++) {
        Block *block = loader_block(loader, &gas->sources[i]);
        if (!gas->sources[i].emitter_name) {
            if (loader_block(loader, gas)->valid)
                warn_if_outside(block, gas);
            continue;
        }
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
        for (int i = 0; i < gas->source_count; i++)
            if (gas->sources[i].emitter)
                check_particles(loader, reach, &gas->sources[i]);
    }
}
