#include "job/layers.h"

#include "base/suggest.h"
#include "scene/span.h"

typedef struct {
    const char *name;
    Measure measure;
    bool (*is_in_all)(const Scene *scene); // NULL for one that must be asked for by name
} LayerType;

static bool always(G_GNUC_UNUSED const Scene *scene) {
    return true;
}

// In the order in which they are written, after the elements.
static const LayerType LAYER_TYPES[LAYER_COUNT] = {
    [LAYER_ALL] = {"full"},
    [LAYER_GLOW] = {"glow", .is_in_all = always},
    [LAYER_DEPTH] = {"depth", .measure = MEASURE_DISTANCE, .is_in_all = always},
    [LAYER_EFFECT] = {"effect"},
    [LAYER_LIGHT] = {"light", .is_in_all = scene_has_catcher},
    [LAYER_SHADOW] = {"shadow", .is_in_all = scene_has_catcher},
    [LAYER_MOTION] = {"motion", .measure = MEASURE_MOTION},
    [LAYER_NORMAL] = {"normal", .measure = MEASURE_NORMAL},
    [LAYER_DISTORTION] = {"distortion", .measure = MEASURE_OFFSET, .is_in_all = scene_distorts},
    [LAYER_SIX_WAY_POSITIVE] = {"six_way_positive", .measure = MEASURE_SHARES},
    [LAYER_SIX_WAY_NEGATIVE] = {"six_way_negative", .measure = MEASURE_SHARES},
};

const char *layer_name(const Picture *picture) {
    return picture->layer == LAYER_ELEMENT ? picture->element : LAYER_TYPES[picture->layer].name;
}

Measure layer_measure(Layer layer) {
    return LAYER_TYPES[layer].measure;
}

typedef struct {
    Layer layer;
    char *name;
    bool is_in_all;
} Choice;

static void clear_choice(void *choice) {
    g_free(((Choice *)choice)->name);
}

// `all` leaves out an effect, as its elements add up to it, and what gives no light.
static void add_part(const ScenePart *part, void *layers) {
    bool distorts = part->emitter && part->emitter->blend == BLEND_DISTORT;
    Choice choice = {LAYER_ELEMENT, g_strdup(part->name), !part->effect && !distorts};
    g_array_append_val(layers, choice);
}

static bool is_name_taken(const GArray *layers, const char *name) {
    for (guint i = 0; i < layers->len; i++)
        if (g_str_equal(g_array_index(layers, Choice, i).name, name))
            return true;
    return false;
}

// An element keeps its name from a layer that `all` does not need.
static void add_layer(GArray *layers, const Scene *scene, Layer layer) {
    const LayerType *type = &LAYER_TYPES[layer];
    bool is_in_all = type->is_in_all && type->is_in_all(scene);
    if (is_in_all || !is_name_taken(layers, type->name))
        g_array_append_vals(layers, &(Choice){layer, g_strdup(type->name), is_in_all}, 1);
}

static GArray *all_layers(const Scene *scene) {
    GArray *layers = g_array_new(false, false, sizeof(Choice));
    g_array_set_clear_func(layers, clear_choice);
    add_layer(layers, scene, LAYER_ALL);
    scene_visit(scene, add_part, layers);
    for (Layer layer = LAYER_ELEMENT + 1; layer < LAYER_COUNT; layer++)
        add_layer(layers, scene, layer);
    return layers;
}

static bool check_known(const GArray *layers, char *const *wanted, GError **error) {
    g_autofree const char **names = g_new0(const char *, layers->len + 2);
    for (guint i = 0; i < layers->len; i++)
        names[i] = g_array_index(layers, Choice, i).name;
    names[layers->len] = "all";
    for (; *wanted; wanted++) {
        if (g_strv_contains(names, *wanted))
            continue;
        const char *nearest = suggest_nearest(*wanted, names);
        if (nearest)
            return error_set(error, STATUS_BAD_INPUT, "unknown layer '%s' (did you mean '%s'?)",
                             *wanted, nearest);
        return error_set(error, STATUS_BAD_INPUT,
                         "unknown layer '%s' (name an element or an effect, or write all, effect, "
                         "glow, light, shadow, depth, motion, normal or distortion)",
                         *wanted);
    }
    return true;
}

static void note_gas(const ScenePart *part, void *found) {
    *(bool *)found |= part->gas != NULL;
}

static bool check_drawable(const Scene *scene, const Choice *layer, GError **error) {
    if (layer->layer != LAYER_SIX_WAY_POSITIVE && layer->layer != LAYER_SIX_WAY_NEGATIVE)
        return true;
    bool has_gas = false;
    scene_visit(scene, note_gas, &has_gas);
    return has_gas ||
           error_set(error, STATUS_BAD_INPUT,
                     "the layer '%s' shows only gas, and the scene has none", layer->name);
}

GArray *layers_choose(const Scene *scene, const char *const *lists, GError **error) {
    g_autofree char *joined = lists ? g_strjoinv(",", (char **)lists) : g_strdup("");
    g_auto(GStrv) wanted = g_strsplit(joined, ",", -1);
    for (char **name = wanted; *name; name++)
        g_strstrip(*name);
    g_autoptr(GArray) layers = all_layers(scene);
    if (!check_known(layers, wanted, error))
        return NULL;

    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(Picture));
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < layers->len; i++) {
        const Choice *layer = &g_array_index(layers, Choice, i);
        const char *name = layer->name;
        if (i > 0 && (!layer->is_in_all || !g_strv_contains((const char **)wanted, "all")) &&
            !g_strv_contains((const char **)wanted, name))
            continue;
        if (!check_drawable(scene, layer, error))
            return NULL;
        if (!g_hash_table_add(taken, (char *)name)) {
            error_set(error, STATUS_BAD_INPUT,
                      "two layers would be named '%s': rename that emitter, bolt or effect", name);
            return NULL;
        }
        // The scene holds no full names, and pictures are told apart by this pointer.
        Picture picture = {.layer = layer->layer,
                           .element = layer->layer == LAYER_ELEMENT ? g_intern_string(name) : NULL};
        g_array_append_val(chosen, picture);
    }
    return g_steal_pointer(&chosen);
}
