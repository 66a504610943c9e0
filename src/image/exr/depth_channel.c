#include "image/exr/depth_channel.h"

#include <string.h>

enum { MOST_NAMES_SHOWN = 16 };

// Blender writes ViewLayer.Depth.Z or Depth.V, Nuke depth.Z, V-Ray VRayZDepth and Arnold Z. The Z
// of a position or a normal is none.
static bool is_named_as_depth(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_equal(lower, "z") || g_str_equal(lower, "pz") || strstr(lower, "depth");
}

static bool is_chosen(const ExrLayer *layer, const char *name) {
    // Blender's denoiser keeps a depth of its own.
    return name ? g_str_equal(layer->name, name)
                : is_named_as_depth(layer->name) && !strstr(layer->name, "Denoising");
}

const ExrLayer *exr_layers_find_depth(const GArray *layers, const char *name, GError **error) {
    const ExrLayer *found = NULL;
    int count = 0;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < layers->len; i++) {
        const ExrLayer *layer = &g_array_index(layers, ExrLayer, i);
        if (is_chosen(layer, name) && count++ == 0)
            found = layer;
        if (i < MOST_NAMES_SHOWN)
            g_string_append_printf(names, "%s%s", i ? ", " : "", layer->name);
    }
    if (count == 1)
        return found;
    if (!name && layers->len == 1)
        return &g_array_index(layers, ExrLayer, 0);
    if (name)
        error_set(error, STATUS_BAD_INPUT, "the EXR has no channel '%s' (it has %s)", name,
                  names->str);
    else
        error_set(error, STATUS_BAD_INPUT,
                  "the EXR does not say which channel is the depth (it has %s); name it as the "
                  "depth pass's `channel`",
                  names->str);
    return NULL;
}
