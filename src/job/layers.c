#include "job/layers.h"

#include <math.h>

#include "base/suggest.h"
#include "scene/span.h"

const char *layer_name(const Picture *picture) {
    static const char *const names[] = {[LAYER_ALL] = "full",
                                        [LAYER_GLOW] = "glow",
                                        [LAYER_DEPTH] = "depth",
                                        [LAYER_EFFECT] = "effect"};
    return picture->layer == LAYER_ELEMENT ? picture->element : names[picture->layer];
}

bool layer_is_light(Layer layer) {
    return layer != LAYER_DEPTH;
}

typedef struct {
    Layer layer;
    char *name;
    bool is_sum; // `all` leaves it out, as other layers add up to it
} Choice;

static void clear_choice(void *choice) {
    g_free(((Choice *)choice)->name);
}

static void add_layer(GArray *layers, Layer layer) {
    Choice choice = {layer, g_strdup(layer_name(&(Picture){.layer = layer})),
                     layer == LAYER_EFFECT};
    g_array_append_val(layers, choice);
}

static void add_part(const ScenePart *part, void *layers) {
    Choice choice = {LAYER_ELEMENT, g_strdup(part->name), part->effect != NULL};
    g_array_append_val(layers, choice);
}

static bool is_name_taken(const GArray *layers, Layer layer) {
    for (guint i = 0; i < layers->len; i++)
        if (g_str_equal(g_array_index(layers, Choice, i).name,
                        layer_name(&(Picture){.layer = layer})))
            return true;
    return false;
}

static GArray *all_layers(const Scene *scene) {
    GArray *layers = g_array_new(false, false, sizeof(Choice));
    g_array_set_clear_func(layers, clear_choice);
    add_layer(layers, LAYER_ALL);
    scene_visit(scene, add_part, layers);
    if (!is_name_taken(layers, LAYER_EFFECT))
        add_layer(layers, LAYER_EFFECT);
    add_layer(layers, LAYER_GLOW);
    add_layer(layers, LAYER_DEPTH);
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
                         "unknown layer '%s' (name an emitter, a bolt or an effect, or write "
                         "effect, glow, depth or all)",
                         *wanted);
    }
    return true;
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
        if (i > 0 && (layer->is_sum || !g_strv_contains((const char **)wanted, "all")) &&
            !g_strv_contains((const char **)wanted, name))
            continue;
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

void layer_depth_to_nearness(const Image *depth, const Image *nearness) {
    const float *distances = depth->pixels;
    for (size_t i = 0; i < 4 * image_pixel_count(depth); i++) {
        float grey = distances[i] > 0 ? 1 / (1 + distances[i]) : 0;
        float value = i % 4 == 3 ? 1 : grey;
        if (nearness->type == SAMPLE_U8)
            ((guint8 *)nearness->pixels)[i] = (guint8)lrintf(value * G_MAXUINT8);
        else
            ((guint16 *)nearness->pixels)[i] = (guint16)lrintf(value * G_MAXUINT16);
    }
}
