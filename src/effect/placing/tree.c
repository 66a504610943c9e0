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
        .lasts = effect_lasts(effect),
        .fades = scene_fades(effect->scene),
        .effect_clock = timeline_of(&effect->clock, 0),
        .scatter = effect->shape.type == SHAPE_POINT ? NULL : shape_sampler_new(&effect->shape)};
}

static EffectNode *add_node(GPtrArray *tree, EffectNode given) {
    EffectNode *node = g_memdup2(&given, sizeof given);
    const Scene *scene = node->scene;
    node->index = (int)tree->len;
    node->period = elements_period(scene);
    node->scene_clock = timeline_of(&scene->clock, scene_period(scene));
    node->has_keyed_clock |= node->scene_clock.keys != NULL;
    node->inner = g_new(EffectNode *, (size_t)scene->effect_count);
    g_ptr_array_add(tree, node);
    for (int i = 0; i < scene->effect_count; i++)
        node->inner[i] = add_node(tree, placed_node(node, &scene->effects[i]));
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
