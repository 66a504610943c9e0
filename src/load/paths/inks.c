#include "load/paths/inks.h"

// What is left of a hole beside the ink that it cuts is rounding, up to this share of its area.
static const double SLIVER = 1e-3;
// The light of #404040. Print's blacks, such as #231f20, are below it.
static const float BLACK = 0.052F;

typedef struct {
    Patch patch;
    bool cuts;
    Extent extent;
} Layer;

Inks inks_new(void) {
    Inks inks = {.layers = g_array_new(false, false, sizeof(Layer))};
    g_array_set_clear_func(inks.layers, patch_clear);
    return inks;
}

void inks_clear(Inks *inks) {
    g_clear_error(&inks->work.error);
    g_array_unref(inks->layers);
}

static Layer *layer_at(const Inks *inks, guint index) {
    return &g_array_index(inks->layers, Layer, index);
}

void inks_add(Inks *inks, const Outline *region, vec3s color, bool cuts) {
    if (inks->work.error || region->points->len == 0)
        return;
    const Layer *top = inks->layers->len ? layer_at(inks, inks->layers->len - 1) : NULL;
    if (!top || top->cuts != cuts || !glms_vec3_eqv(top->patch.color, color)) {
        Layer layer = {{outline_new(), color}, .cuts = cuts};
        g_array_append_val(inks->layers, layer);
    }
    outline_append(layer_at(inks, inks->layers->len - 1)->patch.region, region);
}

static bool overlap(Extent a, Extent b) {
    return a.least.x < b.greatest.x && b.least.x < a.greatest.x && a.least.y < b.greatest.y &&
           b.least.y < a.greatest.y;
}

// A layer shows where nothing lies on it and, if it cuts, where it has nothing to cut.
static Outline *shown_of(Inks *inks, guint index) {
    const Layer *layer = layer_at(inks, index);
    g_autoptr(Outline) hiding = outline_new();
    for (guint i = layer->cuts ? 0 : index + 1; i < inks->layers->len; i++) {
        const Layer *other = layer_at(inks, i);
        inks->work.steps += 2;
        if ((i > index || !other->cuts) && overlap(layer->extent, other->extent))
            outline_append(hiding, other->patch.region);
    }
    outline_check(hiding, &inks->work.error);
    region_work_settle(&inks->work);
    return region_make(&inks->work, layer->patch.region, REGION_WITHOUT, hiding);
}

void inks_finish(Inks *inks, Figure *figure) {
    for (guint i = 0; i < inks->layers->len; i++)
        layer_at(inks, i)->extent = outline_extent(layer_at(inks, i)->patch.region);
    float brightest = 0;
    for (guint i = 0; i < inks->layers->len && !inks->work.error; i++) {
        const Layer *layer = layer_at(inks, i);
        g_autoptr(Outline) shown = shown_of(inks, i);
        if (outline_area(shown) <= (layer->cuts ? SLIVER * outline_area(layer->patch.region) : 0))
            continue;
        figure_add_patch(figure, g_steal_pointer(&shown), layer->patch.color);
        brightest = fmaxf(brightest, glms_vec3_max(layer->patch.color));
    }
    if (!region_work_check(&inks->work, &figure->unfilled))
        g_clear_pointer(&figure->patches, g_array_unref);
    // Black gives no light, and is how a drawing says that it has no colours.
    for (guint i = 0; figure->patches && brightest < BLACK && i < figure->patches->len; i++)
        g_array_index(figure->patches, Patch, i).color = glms_vec3_one();
}
