#include "load/checks/gas_rules.h"

#include "load/binding/block.h"
#include "load/binding/mistakes.h"
#include "load/yaml/spelling.h"

void link_gas_sources(Loader *loader, const Scene *scene, const Gas *gas) {
    g_autoptr(GHashTable) emitters = NULL;
    for (int i = 0; i < gas->source_count; i++) {
        if (!gas->sources[i].emitter_name)
            continue;
        if (!emitters) {
            emitters = g_hash_table_new(g_str_hash, g_str_equal);
            for (const Emitter *e = scene->emitters; e < scene->emitters + scene->emitter_count;
                 e++)
                g_hash_table_insert(emitters, (char *)e->name, (Emitter *)e);
        }
        Block *block = loader_block(loader, &gas->sources[i]);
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
