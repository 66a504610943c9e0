#include "render/elements.h"

#include "render/lightning/bolts.h"
#include "render/particles/particles.h"
#include "render/particles/sub_emitters.h"

static int drawn_earlier(const void *first, const void *second) {
    const Element *a = first;
    const Element *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    // What adds light goes after what covers, and so on top of it at equal depth.
    if ((a->features ^ b->features) & WITH_COVERS)
        return a->features & WITH_COVERS ? -1 : 1;
    return (int)a->features - (int)b->features;
}

static void add_element(Elements *elements, Element element) {
    element.order += element.node->order;
    g_array_append_val(elements->sequence, element);
}

static void list_elements(Elements *elements) {
    for (guint number = 0; number < elements->copies.tree->len; number++) {
        const EffectNode *node = elements->copies.tree->pdata[number];
        const Scene *scene = node->scene;
        for (int i = 0; i < scene->emitter_count; i++)
            add_element(elements, particles_element(&elements->spawning,
                                                    emitters_find(&elements->emitters, node,
                                                                  &scene->emitters[i])));
        for (int i = 0; i < scene->bolt_count; i++)
            add_element(elements,
                        bolt_element(elements->stage, elements->lightning, node, &scene->bolts[i]));
        for (int i = 0; i < scene->gas_count; i++)
            add_element(elements, gas_element(elements->gases, node, &scene->gases[i]));
    }
    g_array_sort(elements->sequence, drawn_earlier);
}

static void list_tiers(Elements *elements) {
    for (guint i = 0; i < elements->sequence->len; i++) {
        const Element *element = &g_array_index(elements->sequence, Element, i);
        if (i == 0 || element->order != element[-1].order)
            g_array_append_vals(elements->tiers, &(Tier){.first = element}, 1);
        Tier *tier = &g_array_index(elements->tiers, Tier, elements->tiers->len - 1);
        tier->end = element + 1;
        bool is_sprites = !element->has_meshes && !element->is_gas;
        tier->has_sprites |= is_sprites;
        tier->sprites_cover |= is_sprites && element->features & WITH_COVERS;
        tier->has_gas |= element->is_gas;
    }
}

static void clear_element(void *data) {
    Element *element = data;
    element->type->free(element->state);
}

void elements_init(Elements *elements, Gpu *gpu, Stage *stage) {
    *elements = (Elements){.gpu = gpu,
                           .stage = stage,
                           .lightning = lightning_new(stage->scene),
                           .sequence = g_array_new(false, false, sizeof(Element)),
                           .tiers = g_array_new(false, false, sizeof(Tier))};
    g_array_set_clear_func(elements->sequence, clear_element);
    elements->gas_particles =
        gas_particles_new(gpu, stage, &elements->emitters, elements->lightning);
    elements->gas_player =
        gas_player_new(stage->scene, gas_particles_find, elements->gas_particles);
    elements->gases = gases_new(gpu, stage, elements->gas_player);
    copies_init(&elements->copies, stage->scene, elements->lightning, sub_emitter_find_events,
                &elements->spawning);
    emitters_init(gpu, &elements->emitters, stage, elements->copies.tree);
    spawning_init(&elements->spawning, gpu, stage, &elements->emitters, elements->lightning);
    elements->spawning.gas_player = elements->gas_player;
    list_elements(elements);
    list_tiers(elements);
}

void elements_clear(Elements *elements) {
    g_array_unref(elements->tiers);
    g_array_unref(elements->sequence);
    gases_free(elements->gases);
    gas_player_free(elements->gas_player);
    gas_particles_free(elements->gas_particles);
    spawning_clear(&elements->spawning);
    emitters_clear(&elements->emitters);
    copies_clear(&elements->copies);
    lightning_free(elements->lightning);
}

int elements_begin_frame(Elements *elements, const Shutter *shutter) {
    Copies *copies = &elements->copies;
    spawning_begin_frame(&elements->spawning, shutter->time);
    if (!copies_list(copies, shutter->time))
        gpu_fail(elements->gpu, STATUS_BAD_INPUT,
                 "far more than %d copies of effects are alive at %g s", MOST_LIVE_COPIES,
                 shutter->time);
    int slices = 1;
    for (guint i = 0; i < copies->all->len && slices < MOST_SLICES; i++) {
        Shutter own = shutter_within(shutter, copies->all->pdata[i]);
        int needed = shutter_slices_for_clock(&own);
        slices = MAX(slices, needed);
    }
    return slices;
}

void elements_begin(Elements *elements, const Shutter *shutter) {
    GArray *lights = g_array_set_size(elements->stage->lights, 0);
    for (guint i = 0; i < elements->sequence->len && !elements->gpu->error; i++) {
        const Element *element = &g_array_index(elements->sequence, Element, i);
        if (element->type->begin)
            element->type->begin(element->state, shutter,
                                 copies_of(&elements->copies, element->node), lights);
    }
    stage_begin(elements->stage, shutter);
    for (guint i = 0; i < elements->sequence->len && !elements->gpu->error; i++) {
        const Element *element = &g_array_index(elements->sequence, Element, i);
        if (element->type->survey)
            element->type->survey(element->state, copies_of(&elements->copies, element->node),
                                  &elements->stage->survey);
    }
    stage_light(elements->gpu, elements->stage);
}

void elements_evaluate(Elements *elements, const Element *element, const Output *output) {
    if (!elements->gpu->error)
        element->type->evaluate(element->state, copies_of(&elements->copies, element->node),
                                output);
}

bool element_is_named(const Element *element, const char *name) {
    const char *prefix = element->node->prefix;
    if (g_str_has_prefix(prefix, name) && prefix[strlen(name)] == '.')
        return true;
    return g_str_has_prefix(name, prefix) && g_str_equal(name + strlen(prefix), element->name);
}
