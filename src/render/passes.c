#include "render/passes.h"

void passes_init(Passes *passes, Gpu *gpu, Canvas *canvas, const Scene *scene, bool by_tiles) {
    *passes = (Passes){.gpu = gpu, .canvas = canvas, .catcher = catcher_new(scene)};
    stage_init(&passes->stage, scene, canvas);
    canvas->has_shadows = passes->stage.has_shadows;
    canvas->has_set_shade = passes->stage.has_set_shade;
    elements_init(&passes->elements, gpu, &passes->stage);
    set_init(&passes->set, gpu, &passes->stage, &passes->targets,
             by_tiles ? &passes->scanner : NULL);
    instances_init(&passes->instances, &passes->stage);
    meshes_init(&passes->meshes, &passes->set);
    records_init(&passes->records, gpu, canvas, &passes->set.surfaces, &passes->meshes.surfaces,
                 by_tiles);
}

void passes_clear(Passes *passes) {
    g_clear_pointer(&passes->catcher, catcher_free);
    depth_map_clear(&passes->footage_depth);
    depth_queue_clear(&passes->queue);
    records_clear(&passes->records);
    meshes_clear(&passes->meshes);
    instances_clear(&passes->instances);
    set_clear(&passes->set);
    scanner_clear(&passes->scanner);
    targets_clear(&passes->targets);
    elements_clear(&passes->elements);
    stage_clear(&passes->stage);
}

typedef enum { PART_MESHES, PART_GAS, PART_SPRITES } TierPart;

static TierPart part_of(const Element *element) {
    return element->has_meshes ? PART_MESHES : element->is_gas ? PART_GAS : PART_SPRITES;
}

static void evaluate(Passes *passes, const Tier *tier, TierPart part) {
    if (part != PART_GAS && passes->elements.gases->lamp != LAMP_SCENE)
        return;
    for (const Element *element = tier->first; element < tier->end; element++) {
        bool other =
            passes->layer == LAYER_ELEMENT && !element_is_named(element, passes->layer_name);
        if (part_of(element) != part || element->distorts != passes->draws_distortion ||
            (other && !(element->features & WITH_COVERS)))
            continue;
        int show = other ? SHOW_HOLE : passes->canvas->show;
        elements_evaluate(&passes->elements, element,
                          &(Output){&passes->records, &passes->instances, show});
    }
}

// Their trails, and those too small to be drawn as meshes, wait in the queue.
static void collect_meshes(Passes *passes, const Tier *tier) {
    instances_empty(&passes->instances);
    records_route(&passes->records, &passes->queue);
    evaluate(passes, tier, PART_MESHES);
}

static bool sprites_cover(const Passes *passes, const Tier *tier) {
    return tier->sprites_cover || passes->queue.features & WITH_COVERS;
}

static bool has_sprites(const Passes *passes, const Tier *tier) {
    return tier->has_sprites || passes->queue.count > 0;
}

static void draw_meshes(Passes *passes, const Tier *tier) {
    if (passes->instances.items->len > 0)
        records_finish(&passes->records);
    meshes_draw(&passes->meshes, passes->canvas, &passes->instances,
                (LaterSprites){has_sprites(passes, tier) || tier->has_gas,
                               sprites_cover(passes, tier) || tier->has_gas});
}

static void draw_set(Passes *passes, const Tier *tier) {
    if (has_sprites(passes, tier) || tier->has_gas)
        set_draw(&passes->set);
}

static void draw_gas(Passes *passes, const Tier *tier) {
    if (!tier->has_gas)
        return;
    records_finish(&passes->records);
    evaluate(passes, tier, PART_GAS);
    records_go_among_gas(&passes->records,
                         gases_draw(passes->elements.gases, passes->canvas, &passes->set.surfaces,
                                    &passes->meshes.surfaces, has_sprites(passes, tier)));
}

static void draw_sprites(Passes *passes, const Tier *tier) {
    records_route(&passes->records, sprites_cover(passes, tier) ? &passes->queue : NULL);
    evaluate(passes, tier, PART_SPRITES);
    records_draw_queue(&passes->records, &passes->queue);
    if (tier->has_gas)
        records_go_among_gas(&passes->records, NULL);
}

// Each tier goes through these in turn, over what the lower ones have left. Sprites come last, as
// they must know what hides them.
static void (*const TIER_PASSES[])(Passes *, const Tier *) = {collect_meshes, draw_meshes, draw_set,
                                                              draw_gas, draw_sprites};

static void begin_slice(Passes *passes, int slice) {
    Shutter shutter = shutter_slice(&passes->shutter, slice, passes->slice_count);
    elements_begin(&passes->elements, &shutter);
    set_begin(&passes->set);
}

static void use_depth_pass(Passes *passes, const Frame *frame) {
    const DepthPass *pass = &passes->stage.scene->depth_pass;
    const Canvas *canvas = passes->canvas;
    View view = shutter_view(&passes->shutter, 0.5);
    if (frame->is_depth_still && passes->footage_depth.texels &&
        depth_map_is_alike(&view, &passes->footage_view))
        return;
    passes->footage_view = view;
    DepthSource source = {frame->depth,
                          pass->measure,
                          pass->scale,
                          {{(float)canvas->margin, (float)canvas->margin}},
                          {{(float)canvas->picture_width, (float)canvas->picture_height}}};
    depth_map_fill(&passes->footage_depth, &source, &view);
    set_use_map(&passes->set, MAP_OF_FOOTAGE, &passes->footage_depth);
}

void passes_begin_frame(Passes *passes, double time, const Frame *frame) {
    passes->shutter = shutter_at(passes->stage.scene, time);
    if (frame->depth)
        use_depth_pass(passes, frame);
    int for_clocks = elements_begin_frame(&passes->elements, &passes->shutter);
    int for_camera = shutter_slices_for_camera(&passes->shutter);
    int for_set = set_slices(&passes->set, &passes->shutter);
    passes->slice_count = MAX(for_clocks, MAX(for_camera, for_set));
    if (passes->slice_count == 1)
        begin_slice(passes, 0);
}

static int show_of(Layer layer) {
    static const int shows[LAYER_COUNT] = {[LAYER_DEPTH] = SHOW_DEPTH,
                                           [LAYER_MOTION] = SHOW_MOTION,
                                           [LAYER_NORMAL] = SHOW_NORMAL,
                                           [LAYER_DISTORTION] = SHOW_DISTORTION};
    return shows[layer];
}

static void draw_slices(Passes *passes, Layer layer, const char *name, int catching_threads) {
    Canvas *canvas = passes->canvas;
    passes->layer = layer;
    passes->layer_name = name;
    canvas->has_holes = canvas->has_coverage && layer == LAYER_ELEMENT;
    canvas->show = show_of(layer);
    for (int slice = 0; slice < passes->slice_count; slice++) {
        if (passes->slice_count > 1)
            begin_slice(passes, slice);
        canvas_begin(canvas);
        for (guint i = 0; i < passes->elements.tiers->len; i++)
            for (size_t pass = 0; pass < G_N_ELEMENTS(TIER_PASSES); pass++)
                TIER_PASSES[pass](passes, &g_array_index(passes->elements.tiers, Tier, i));
        records_finish(&passes->records);
        if (catching_threads > 0)
            catcher_add_slice(passes->catcher, &passes->set, slice, passes->slice_count,
                              catching_threads);
        if (passes->slice_count > 1)
            canvas_average(passes->gpu, canvas, slice, passes->slice_count);
    }
}

void passes_draw(Passes *passes, Layer layer, const char *name) {
    passes->draws_distortion = layer == LAYER_DISTORTION;
    draw_slices(passes, layer, name, 0);
}

void passes_draw_and_catch(Passes *passes, int threads) {
    passes->draws_distortion = false;
    draw_slices(passes, LAYER_ALL, NULL, passes->catcher ? MAX(threads, 1) : 0);
}

void passes_draw_distortion_depth(Passes *passes) {
    passes->draws_distortion = true;
    draw_slices(passes, LAYER_DEPTH, NULL, 0);
}
