#include "render/elements.h"

#include <string.h>

typedef struct {
    const char *name;
    int order;
    RecordFeatures features;
    const Emitter *emitter; // NULL for a bolt
    GPtrArray *spawners;
    int bolt;
} Element;

typedef struct {
    guint first, end;
    int order;
    bool has_sprites, sprites_cover;
    DepthQueue queue;
} Group;

static bool is_mesh(const Element *element) {
    return element->emitter && element->emitter->mesh.type != MESH_NONE;
}

static int drawn_earlier(const void *first, const void *second) {
    const Element *a = first;
    const Element *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    // What adds light goes after what covers, and so on top of it at equal depth.
    return (int)(a->features ^ WITH_COVERS) - (int)(b->features ^ WITH_COVERS);
}

static void list_elements(Elements *elements, const Scene *scene) {
    for (int i = 0; i < scene->emitter_count; i++) {
        const Emitter *emitter = &scene->emitters[i];
        Element element = {emitter->name,
                           emitter->order,
                           elements->emitters.setups[i].features,
                           emitter,
                           spawners_of(&elements->spawning, emitter),
                           0};
        g_array_append_val(elements->sequence, element);
    }
    for (int i = 0; i < scene->bolt_count; i++) {
        Element element = {scene->bolts[i].name, scene->bolts[i].order, WITH_LINES, .bolt = i};
        g_array_append_val(elements->sequence, element);
    }
    g_array_sort(elements->sequence, drawn_earlier);
}

static void group_elements(Elements *elements) {
    for (guint i = 0; i < elements->sequence->len; i++) {
        const Element *element = &g_array_index(elements->sequence, Element, i);
        if (i == 0 || element->order != element[-1].order)
            g_array_append_vals(elements->groups, &(Group){.first = i, .order = element->order}, 1);
        Group *group = &g_array_index(elements->groups, Group, elements->groups->len - 1);
        group->end = i + 1;
        group->has_sprites |= !is_mesh(element);
        group->sprites_cover |= !is_mesh(element) && element->features & WITH_COVERS;
    }
}

static void clear_element(void *element) {
    g_clear_pointer(&((Element *)element)->spawners, g_ptr_array_unref);
}

static void clear_group(void *group) {
    depth_queue_clear(&((Group *)group)->queue);
}

void elements_init(Elements *elements, Gpu *gpu, Stage *stage) {
    *elements = (Elements){.gpu = gpu,
                           .stage = stage,
                           .sequence = g_array_new(false, false, sizeof(Element)),
                           .groups = g_array_new(false, false, sizeof(Group))};
    g_array_set_clear_func(elements->sequence, clear_element);
    g_array_set_clear_func(elements->groups, clear_group);
    emitters_init(gpu, &elements->emitters, stage);
    bolts_init(&elements->bolts, stage->scene);
    spawning_init(&elements->spawning, gpu, &elements->emitters, elements->bolts.lightning);
    instances_init(&elements->solids);
    list_elements(elements, stage->scene);
    group_elements(elements);
}

void elements_clear(Elements *elements) {
    g_array_unref(elements->groups);
    g_array_unref(elements->sequence);
    instances_clear(&elements->solids);
    spawning_clear(&elements->spawning);
    bolts_clear(&elements->bolts);
    emitters_clear(&elements->emitters);
}

void elements_begin_frame(Elements *elements, double time) {
    bolts_begin_frame(elements->gpu, &elements->bolts, elements->stage->scene, time);
    stage_begin_frame(elements->gpu, elements->stage, time, elements->bolts.lights);
}

typedef struct {
    Layer layer;
    const char *name;
    Records *records;
} Drawing;

// Evaluates a group's meshes, or else the rest of it.
static void evaluate_group(Elements *elements, const Group *group, bool meshes,
                           const Drawing *drawing) {
    for (guint i = group->first; i < group->end; i++) {
        const Element *element = &g_array_index(elements->sequence, Element, i);
        bool other = drawing->layer == LAYER_ELEMENT && strcmp(element->name, drawing->name) != 0;
        if (is_mesh(element) != meshes || (other && !(element->features & WITH_COVERS)))
            continue;
        int show = other ? SHOW_HOLE : drawing->layer == LAYER_DEPTH ? SHOW_DEPTH : SHOW_LIGHT;
        if (element->emitter)
            particles_evaluate(&elements->spawning, element->emitter, element->spawners, show,
                               drawing->records, &elements->solids);
        else
            bolts_evaluate(&elements->bolts, element->bolt, show, drawing->records);
    }
}

// Meshes come first, as sprites must know what hides them. Their trails, and those too small to
// be drawn as meshes, wait in the queues.
static void draw_solids(Elements *elements, Meshes *meshes, const Drawing *drawing) {
    Records *records = drawing->records;
    LaterSprites later = {0};
    instances_empty(&elements->solids);
    instances_add_holdouts(elements->gpu, &elements->solids, elements->stage);
    for (guint i = 0; i < elements->groups->len; i++) {
        Group *group = &g_array_index(elements->groups, Group, i);
        records_route(records, group->order, &group->queue);
        evaluate_group(elements, group, true, drawing);
        later.any |= group->has_sprites || group->queue.count > 0;
        later.cover |= group->sprites_cover || group->queue.features & WITH_COVERS;
    }
    meshes_draw(elements->gpu, meshes, records->canvas, elements->stage, &elements->solids, later);
}

void elements_draw(Elements *elements, Layer layer, const char *name, Meshes *meshes,
                   Records *records) {
    Drawing drawing = {layer, name, records};
    canvas_begin(records->canvas, records->canvas->has_coverage && layer == LAYER_ELEMENT);
    draw_solids(elements, meshes, &drawing);
    for (guint i = 0; i < elements->groups->len; i++) {
        Group *group = &g_array_index(elements->groups, Group, i);
        bool sorted = group->sprites_cover || group->queue.features & WITH_COVERS;
        records_route(records, group->order, sorted ? &group->queue : NULL);
        evaluate_group(elements, group, false, &drawing);
        records_draw_queue(records, &group->queue);
    }
    records_finish(records);
}
