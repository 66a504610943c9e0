#include "effect/placing/tree.h"

#include "scene/span.h"

static void node_free(void *data) {
    EffectNode *node = data;
    timeline_clear(&node->effect_clock);
    timeline_clear(&node->scene_clock);
    g_clear_pointer(&node->scatter, shape_sampler_free);
    g_free(node->inner);
    g_free(node->prefix);
    g_free(node);
}

static bool moves(const Effect *effect) {
    for (int i = 0; i < effect->place_count; i++)
        if (effect->places[i].form == VALUE_KEYS)
            return true;
    return effect->position.form == VALUE_KEYS || effect->rotation.form == VALUE_KEYS ||
           effect->scale.form == VALUE_KEYS;
}

static EffectNode placed_node(const EffectNode *holder, const Effect *effect) {
    return (EffectNode){
        .depth = holder->depth + 1,
        .holder = holder,
        .effect = effect,
        .scene = effect->scene,
        .prefix = g_strconcat(holder->prefix, effect->name, ".", NULL),
        .hue = holder->hue + effect->hue,
        .order = holder->order + effect->order,
        .has_keyed_clock = holder->has_keyed_clock || effect->clock.keys.form == VALUE_KEYS,
        .moves = moves(effect),
        .is_in_loop =
            holder->is_in_loop && effect->trigger == TRIGGER_NONE && !value_is_used(&effect->start),
        .lasts = effect_lasts(effect),
        .fades = scene_fades(effect->scene),
        .effect_clock = timeline_of(&effect->clock, 0),
        .scatter = effect->shape.type == SHAPE_POINT ? NULL : shape_sampler_new(&effect->shape)};
}

static float least_of(const Value *value) {
    vec3s least;
    vec3s greatest;
    value_bounds(value, &least, &greatest);
    return least.x;
}

// Seconds inside a clock that runs evenly forwards, as they are outside it. Else 0.
static double seconds_outside(const Clock *clock, double seconds) {
    double pace = least_of(&clock->scale);
    return clock->keys.form != VALUE_KEYS && pace > 0 ? seconds / pace : 0;
}

static bool emits_once(const Emitter *emitter) {
    return emitter->trigger == TRIGGER_NONE && !emitter->loop &&
           (isfinite(emitter->duration) || (emitter->burst > 0 && emitter->every == 0));
}

static double lead_of(const EffectNode *node) {
    const Scene *scene = node->scene;
    double lead = 0;
    for (int i = 0; i < scene->emitter_count; i++)
        if (emits_once(&scene->emitters[i]))
            lead = fmax(lead, -scene->emitters[i].start - scene->emitters[i].delay);
    for (int i = 0; i < scene->bolt_count; i++)
        if (scene->bolts[i].type != BOLT_ARC && scene->bolts[i].rate == 0)
            lead = fmax(lead, -scene->bolts[i].start);
    for (int i = 0; i < scene->effect_count; i++) {
        const Effect *effect = &scene->effects[i];
        if (effect->trigger == TRIGGER_NONE && !effect->scene->loop)
            lead = fmax(lead, seconds_outside(&effect->clock, node->inner[i]->leads) -
                                  least_of(&effect->start));
    }
    return scene->loop ? 0 : seconds_outside(&scene->clock, lead);
}

static EffectNode *add_node(GPtrArray *tree, EffectNode given) {
    EffectNode *node = g_memdup2(&given, sizeof given);
    const Scene *scene = node->scene;
    node->index = (int)tree->len;
    node->period = elements_period(scene);
    node->is_in_loop |= node->period > 0;
    node->scene_clock = timeline_of(&scene->clock, scene_period(scene));
    node->has_keyed_clock |= node->scene_clock.keys != NULL;
    node->inner = g_new(EffectNode *, (size_t)scene->effect_count);
    g_ptr_array_add(tree, node);
    for (int i = 0; i < scene->effect_count; i++)
        node->inner[i] = add_node(tree, placed_node(node, &scene->effects[i]));
    node->leads = lead_of(node);
    return node;
}

GPtrArray *effect_tree_new(const Scene *scene) {
    GPtrArray *tree = g_ptr_array_new_with_free_func(node_free);
    add_node(tree, (EffectNode){.scene = scene, .prefix = g_strdup("")});
    return tree;
}

Carrying carrying_of(const EffectNode *node, const Emitter *emitter) {
    while (emitter->parent)
        emitter = emitter->parent;
    Carrying carrying = {.is_attached = emitter->attach};
    for (bool attached = emitter->attach; node->effect; node = node->holder) {
        attached |= node->effect->attach;
        *(attached ? &carrying.is_carried : &carrying.drifts) |= node->moves;
    }
    return carrying;
}
