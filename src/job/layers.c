#include "job/layers.h"

#include <math.h>

#include "base/suggest.h"

const char *layer_name(const Picture *picture) {
    static const char *const names[] = {
        [LAYER_ALL] = "full", [LAYER_GLOW] = "glow", [LAYER_DEPTH] = "depth"};
    return picture->layer == LAYER_ELEMENT ? picture->element : names[picture->layer];
}

bool layer_is_light(Layer layer) {
    return layer != LAYER_DEPTH;
}

static void add_layer(GArray *layers, Layer layer, const char *element) {
    g_array_append_vals(layers, &(Picture){.layer = layer, .element = element}, 1);
}

static GArray *all_layers(const Scene *scene) {
    GArray *layers = g_array_new(false, false, sizeof(Picture));
    add_layer(layers, LAYER_ALL, NULL);
    for (int i = 0; i < scene->emitter_count; i++)
        add_layer(layers, LAYER_ELEMENT, scene->emitters[i].name);
    for (int i = 0; i < scene->bolt_count; i++)
        add_layer(layers, LAYER_ELEMENT, scene->bolts[i].name);
    add_layer(layers, LAYER_GLOW, NULL);
    add_layer(layers, LAYER_DEPTH, NULL);
    return layers;
}

static bool check_known(const GArray *layers, char *const *wanted, GError **error) {
    g_autofree const char **names = g_new0(const char *, layers->len + 2);
    for (guint i = 0; i < layers->len; i++)
        names[i] = layer_name(&g_array_index(layers, Picture, i));
    names[layers->len] = "all";
    for (; *wanted; wanted++) {
        if (g_strv_contains(names, *wanted))
            continue;
        const char *nearest = suggest_nearest(*wanted, names);
        if (nearest)
            return error_set(error, STATUS_BAD_INPUT, "unknown layer '%s' (did you mean '%s'?)",
                             *wanted, nearest);
        return error_set(error, STATUS_BAD_INPUT,
                         "unknown layer '%s' (name an emitter or a bolt, glow, depth or all)",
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
        const Picture *layer = &g_array_index(layers, Picture, i);
        const char *name = layer_name(layer);
        if (i > 0 && !g_strv_contains((const char **)wanted, "all") &&
            !g_strv_contains((const char **)wanted, name))
            continue;
        if (!g_hash_table_add(taken, (char *)name)) {
            error_set(error, STATUS_BAD_INPUT,
                      "two layers would be named '%s': rename that emitter or bolt", name);
            return NULL;
        }
        g_array_append_vals(chosen, layer, 1);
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
