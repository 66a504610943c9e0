#include "image/exr/layers.h"

#include <string.h>

enum { MOST_NAMES_SHOWN = 8 };

// How likely a layer is to be the picture. From BARE_GREY on, the first such layer is taken.
enum { DATA, OTHER_COLOR, BARE_GREY, WELL_NAMED_COLOR, BARE_COLOR, BARE_COLOR_IN_MAIN_PART };

typedef struct {
    GArray *layers;
    GHashTable *name_counts;
    int part;
    const char *part_name; // "" if it has none
    const exr_attr_chlist_t *channels;
    GHashTable *by_prefix; // the part's colour and grey layers, as their index plus one
} Lister;

const char *exr_channel_suffix(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

// Nuke spells the colours out, and some renderers write them in lower case.
static int component_named(const char *suffix) {
    static const char *const names[] = {"r", "g", "b", "a", "red", "green", "blue", "alpha"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(suffix, names[i]) == 0)
            return (int)i % 4;
    return EXR_NO_CHANNEL;
}

// What renderers and compositors call the finished picture.
static bool is_name_of_picture(const char *name) {
    static const char *const names[] = {"",      "rgba",  "rgb",   "beauty", "combined", "c",
                                        "color", "image", "final", "main",   NULL};
    g_autofree char *word = g_ascii_strdown(exr_channel_suffix(name), -1);
    return g_strv_contains(names, word);
}

static void add_layer(Lister *lister, const char *name, ExrLayer layer) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(lister->name_counts, name)) + 1;
    g_hash_table_insert(lister->name_counts, g_strdup(name), GUINT_TO_POINTER(count));
    layer.name = count == 1 ? g_strdup(name) : g_strdup_printf("%s (%u)", name, count);
    layer.part = lister->part;
    g_array_append_val(lister->layers, layer);
}

char *exr_channel_prefix(const char *name) {
    size_t length = (size_t)(exr_channel_suffix(name) - name);
    return g_strndup(name, length ? length - 1 : 0);
}

static ExrLayer *layer_with_prefix(const Lister *lister, const char *channel_name) {
    g_autofree char *prefix = exr_channel_prefix(channel_name);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(lister->by_prefix, prefix));
    return place ? &g_array_index(lister->layers, ExrLayer, place - 1) : NULL;
}

static int judge_likelihood(const Lister *lister, const char *prefix, bool is_color) {
    if (!is_color)
        return *prefix ? DATA : BARE_GREY;
    if (*prefix)
        return is_name_of_picture(prefix) ? WELL_NAMED_COLOR : OTHER_COLOR;
    return is_name_of_picture(lister->part_name) ? BARE_COLOR_IN_MAIN_PART : BARE_COLOR;
}

// A colour layer starts with its red, and a grey one with its Y.
static void start_layer(Lister *lister, int channel, bool is_color) {
    const char *name = lister->channels->entries[channel].name.str;
    const char *suffix = exr_channel_suffix(name);
    if (!(is_color ? component_named(suffix) == 0 : g_str_equal(suffix, "Y")) ||
        layer_with_prefix(lister, name))
        return;
    char *prefix = exr_channel_prefix(name);
    int others = is_color ? EXR_NO_CHANNEL : channel;
    const char *bare_name = *lister->part_name ? lister->part_name : "rgba";
    add_layer(lister, *prefix ? prefix : bare_name,
              (ExrLayer){.channels = {channel, others, others, EXR_NO_CHANNEL},
                         .likelihood = judge_likelihood(lister, prefix, is_color)});
    g_hash_table_insert(lister->by_prefix, prefix, GUINT_TO_POINTER(lister->layers->len));
}

static void place_channel(Lister *lister, int channel) {
    const char *name = lister->channels->entries[channel].name.str;
    const char *suffix = exr_channel_suffix(name);
    int component = component_named(suffix);
    ExrLayer *layer = layer_with_prefix(lister, name);
    if (layer && layer->channels[0] == channel)
        return;
    if (layer && component != EXR_NO_CHANNEL && layer->channels[component] == EXR_NO_CHANNEL) {
        layer->channels[component] = channel;
    } else if (layer && layer->channels[0] == layer->channels[1] &&
               (g_str_equal(suffix, "RY") || g_str_equal(suffix, "BY"))) {
        layer->has_chroma = true;
    } else {
        int alpha = component == EXR_ALPHA ? channel : EXR_NO_CHANNEL;
        add_layer(lister, name, (ExrLayer){.channels = {channel, channel, channel, alpha}});
    }
}

static void list_part(Lister *lister, exr_const_context_t exr) {
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    if (exr_get_storage(exr, lister->part, &storage) ||
        (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED) ||
        exr_get_channels(exr, lister->part, &lister->channels))
        return;
    const exr_attribute_t *name = NULL;
    bool is_named = !exr_get_attribute_by_name(exr, lister->part, "name", &name) &&
                    name->type == EXR_ATTR_STRING && name->string->str;
    lister->part_name = is_named ? name->string->str : "";
    g_hash_table_remove_all(lister->by_prefix);
    for (int is_color = 1; is_color >= 0; is_color--)
        for (int i = 0; i < lister->channels->num_channels; i++)
            start_layer(lister, i, is_color);
    for (int i = 0; i < lister->channels->num_channels; i++)
        place_channel(lister, i);
}

static void clear_layer(void *layer) {
    g_free(((ExrLayer *)layer)->name);
}

GArray *exr_layers_list(const ExrFile *file) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_prefix = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Lister lister = {g_array_new(false, false, sizeof(ExrLayer)), counts, .by_prefix = by_prefix};
    g_array_set_clear_func(lister.layers, clear_layer);
    int parts = 0;
    exr_get_count(file->context, &parts);
    for (; lister.part < parts; lister.part++)
        list_part(&lister, file->context);
    return lister.layers;
}

const ExrLayer *exr_layers_find_picture(const GArray *layers, GError **error) {
    const ExrLayer *best = NULL;
    for (guint i = 0; i < layers->len; i++)
        if (!best || g_array_index(layers, ExrLayer, i).likelihood > best->likelihood)
            best = &g_array_index(layers, ExrLayer, i);
    if (!best) {
        error_set(error, STATUS_BAD_INPUT,
                  "a deep EXR is not read; flatten it with: oiiotool IN.exr --flatten -o OUT.exr");
        return NULL;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    int rivals = 0;
    for (guint i = 0; i < layers->len; i++) {
        const ExrLayer *layer = &g_array_index(layers, ExrLayer, i);
        if (layer->likelihood == best->likelihood && rivals++ < MOST_NAMES_SHOWN)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", layer->name);
    }
    if (rivals == 1 || best->likelihood >= BARE_GREY)
        return best;
    error_set(error, STATUS_BAD_INPUT,
              "the EXR does not say which of its %d layers is the picture (%s); copy one out with: "
              "oiiotool IN.exr --ch R=LAYER.R,G=LAYER.G,B=LAYER.B -o OUT.exr",
              rivals, names->str);
    return NULL;
}
