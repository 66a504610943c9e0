#include "render/elements.h"

#include "render/lightning/bolts.h"
#include "render/particles/particles.h"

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

static void list_elements(Elements *elements, const Scene *scene) {
    for (int i = 0; i < scene->emitter_count; i++) {
        Element element = particles_element(&elements->spawning, &scene->emitters[i]);
        g_array_append_val(elements->sequence, element);
    }
    for (int i = 0; i < scene->bolt_count; i++) {
        Element element = bolt_element(elements->stage, elements->lightning, &scene->bolts[i]);
        g_array_append_val(elements->sequence, element);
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
        tier->has_sprites |= !element->has_meshes;
        tier->sprites_cover |= !element->has_meshes && element->features & WITH_COVERS;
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
    emitters_init(gpu, &elements->emitters, stage);
    spawning_init(&elements->spawning, gpu, &elements->emitters, elements->lightning);
    list_elements(elements, stage->scene);
    list_tiers(elements);
}

void elements_clear(Elements *elements) {
    g_array_unref(elements->tiers);
    g_array_unref(elements->sequence);
    spawning_clear(&elements->spawning);
    emitters_clear(&elements->emitters);
    lightning_free(elements->lightning);
}

static const Placement *placement_of(const Element *element) {
    return element->placement ? element->placement : &IN_PLACE;
}

void elements_begin(Elements *elements, const Shutter *shutter) {
    GArray *lights = g_array_set_size(elements->stage->lights, 0);
    for (guint i = 0; i < elements->sequence->len; i++) {
        const Element *element = &g_array_index(elements->sequence, Element, i);
        if (!element->type->begin)
            continue;
        Shutter own = shutter_within(shutter, placement_of(element));
        guint first_light = lights->len;
        element->type->begin(element->state, &own, lights);
        for (guint light = first_light; light < lights->len; light++) {
            FlashLight *flash = &g_array_index(lights, FlashLight, light);
            flash->position = glms_mat4_mulv3(placement_matrix(own.placement), flash->position, 1);
            flash->half_axis =
                glms_mat4_mulv3(placement_matrix(own.placement), flash->half_axis, 0);
            flash->radius *= own.placement->scale;
        }
    }
    stage_begin(elements->gpu, elements->stage, shutter);
}

void elements_evaluate(Elements *elements, const Element *element, const Output *output) {
    stage_enter(elements->gpu, elements->stage, placement_of(element));
    element->type->evaluate(element->state, output);
}
