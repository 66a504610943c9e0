#include "load/assets/rig_nodes.h"

#include "load/assets/asset_files.h"
#include "load/assets/gltf_animation.h"
#include "load/assets/imported_camera.h"
#include "load/assets/rig_fbx.h"
#include "load/yaml/spelling.h"

enum { MOST_LISTED_BYTES = 600 };

bool rig_is_named(const char *path) {
    return gltf_is_named(path) || spelling_has_extension(path, ".fbx");
}

static bool read_weights(Gltf *gltf, const GltfClock *clock, int index, const json_t *written,
                         RigNode *node, GError **error) {
    Arena *arena = gltf->loader->kept;
    const json_t *mesh = gltf_follow(gltf, written, "mesh", "meshes");
    const json_t *primitive = json_array_get(json_object_get(mesh, "primitives"), 0);
    const json_t *at_rest =
        json_object_get(json_object_get(written, "weights") ? written : mesh, "weights");
    node->has_mesh = mesh;
    node->weight_count = (int)json_array_size(json_object_get(primitive, "targets"));
    CameraTrack *weights = arena_allocate(arena, (size_t)node->weight_count, sizeof *weights);
    node->weights = weights;
    for (int i = 0; i < node->weight_count; i++) {
        double weight = json_number_value(json_array_get(at_rest, (size_t)i));
        weights[i] = camera_track_fixed(arena, (vec4s){{(float)CLAMP(weight, -1e6, 1e6)}});
    }
    return gltf_read_weights(gltf, clock, index, weights, node->weight_count, error);
}

static bool read_gltf_nodes(Loader *loader, const AssetFile *file, const GltfClock *clock, Rig *rig,
                            GError **error) {
    g_auto(Gltf) gltf;
    if (!gltf_open(&gltf, loader, file, error))
        return false;
    const json_t *list = json_object_get(gltf.root, "nodes");
    RigNode *nodes = arena_allocate(loader->kept, json_array_size(list), sizeof *nodes);
    *rig = (Rig){nodes, (int)json_array_size(list), .root = glms_mat4_identity()};
    for (int i = 0; i < rig->node_count; i++) {
        const json_t *written = json_array_get(list, (size_t)i);
        nodes[i].name = arena_adopt(loader->kept, g_strdup(gltf_text(written, "name")));
        nodes[i].parent = gltf.parents[i] == GLTF_NONE ? NO_NODE : gltf.parents[i];
        nodes[i].is_skinned = json_object_get(written, "skin");
        if (!gltf_read_joint(&gltf, clock, i, &nodes[i].joint, error) ||
            !read_weights(&gltf, clock, i, written, &nodes[i], error))
            return false;
    }
    return true;
}

static const void *read_rig(Loader *loader, const char *path, const void *clock, GError **error) {
    const AssetFile *file = asset_read(loader, path, error);
    if (!file)
        return NULL;
    Rig *rig = arena_allocate(loader->kept, 1, sizeof *rig);
    if (!(gltf_is_named(path) ? read_gltf_nodes(loader, file, clock, rig, error)
                              : fbx_read_nodes(loader, file, rig, error))) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    rig->motion = NO_MOTION;
    for (int i = 0; i < rig->node_count; i++)
        span_include_node(&rig->motion, &rig->nodes[i]);
    return rig;
}

const Rig *rig_load(Loader *loader, const char *path, double rounded_fps, GError **error) {
    g_autofree char *purpose = g_strdup_printf("rig %g", rounded_fps);
    return asset_make_once(loader, path, purpose, read_rig,
                           &(GltfClock){.rounded_fps = rounded_fps}, error);
}

int rig_find_node(const Rig *rig, const char *wanted, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) namesakes = g_string_new(NULL);
    int found = NO_NODE;
    int count = 0;
    for (int i = 0; i < rig->node_count; i++) {
        const char *name = rig->nodes[i].name;
        if (*name && names->len < MOST_LISTED_BYTES)
            g_string_append_printf(names, "%s'%.60s'", names->len ? ", " : "", name);
        else if (*name && !g_str_has_suffix(names->str, "more"))
            g_string_append(names, " and more");
        if (g_str_equal(name, wanted)) {
            g_string_append_printf(namesakes, count++ ? ", %d" : "%d", i);
            found = i;
        }
    }
    double number = 0;
    if (count == 1)
        return found;
    if (count > 1)
        error_set(error, STATUS_BAD_INPUT,
                  "several nodes are named '%.60s'; give the number of one: %.200s", wanted,
                  namesakes->str);
    else if (spelling_number(wanted, &number) && number >= 0 && number < rig->node_count &&
             number == floor(number))
        return (int)number;
    else
        error_set(error, STATUS_BAD_INPUT, "it has no node '%.60s'; its %d nodes %s%s", wanted,
                  rig->node_count, names->len ? "are named " : "have only numbers, from 0",
                  names->str);
    return NO_NODE;
}
