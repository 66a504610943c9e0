#include "load/assets/rig_playback.h"

#include "load/assets/asset_files.h"
#include "load/assets/camera_import.h"
#include "load/assets/camera_timing.h"
#include "load/assets/rig_nodes.h"
#include "load/yaml/spelling.h"

static const char *text_in(const Node *map, const char *name) {
    const Entry *entry = map ? written_entry(map, name) : NULL;
    return entry && entry->value->type == NODE_TEXT ? entry->value->text : NULL;
}

// The camera's map, if it is read from this file. Points are bound before the camera is.
static const Node *camera_from(Loader *loader, const char *path) {
    const Entry *camera = written_entry(loader->root, "camera");
    if (!camera || !text_in(camera->value, "file"))
        return NULL;
    g_autofree char *own = asset_identity(path);
    g_autofree char *cameras =
        asset_identity(asset_path(loader, written_entry(camera->value, "file")->value));
    return g_str_equal(own, cameras) ? camera->value : NULL;
}

typedef struct {
    GltfClock clock;
    bool camera_is_renumbered;
} Timing;

static const void *read_timing(Loader *loader, const char *path, const void *camera,
                               GError **error) {
    const AssetFile *file = asset_read(loader, path, error);
    if (!file)
        return NULL;
    g_auto(Gltf) gltf;
    if (!gltf_open(&gltf, loader, file, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    Timing *timing = arena_allocate(loader->scratch, 1, sizeof *timing);
    *timing = (Timing){gltf_default_clock(&gltf),
                       camera && camera_is_renumbered(&gltf, text_in(camera, "node"))};
    return timing;
}

static bool choose_clock(Block *block, const char *file_field, const char *path, GltfClock *clock,
                         GError **error) {
    Loader *loader = block->loader;
    const Node *camera = camera_from(loader, path);
    const char *offset = text_in(block->map, "time_offset");
    offset = offset ? offset : text_in(camera, "time_offset");
    *clock = (GltfClock){0};
    if ((offset && spelling_number(offset, &clock->offset)) || !gltf_is_named(path))
        return true;
    g_autofree char *purpose = g_strdup_printf("timing %p", (void *)loader);
    const Timing *timing = asset_make_once(loader, path, purpose, read_timing, camera, error);
    if (!timing || timing->camera_is_renumbered)
        return timing;
    const Rig *rig = rig_load(loader, path, timing->clock.rounded_fps, error);
    if (rig && timing->clock.counts_frames &&
        motion_misses_scene(loader->scene, rig->motion, timing->clock.offset) &&
        !motion_misses_scene(loader->scene, rig->motion, 0))
        warn_of_renumbering(block, file_field, path, timing->clock.offset);
    else
        *clock = timing->clock;
    return rig;
}

bool playback_open(Block *block, const char *file_field, Playback *playback, GError **error) {
    Loader *loader = block->loader;
    const char *path = asset_path(loader, block_get(block, file_field));
    GltfClock clock;
    const Rig *rig = choose_clock(block, file_field, path, &clock, error)
                         ? rig_load(loader, path, clock.rounded_fps, error)
                         : NULL;
    if (!rig)
        return false;
    const char *wanted = text_in(block->map, "node");
    g_autoptr(GError) mistake = NULL;
    *playback = (Playback){path, rig, wanted ? rig_find_node(rig, wanted, &mistake) : NO_NODE,
                           clock.offset};
    if (mistake)
        return block_error(block, "node", "%s: %s", path, mistake->message);
    if (rig->contested)
        block_warn(
            block, file_field,
            "%s has several takes that move '%.60s', so the first plays; from Blender, export "
            "with NLA Strips and All Actions off",
            path, rig->contested);
    if (!loader->holder && motion_misses_scene(loader->scene, rig->motion, clock.offset))
        block_warn(block, block_get(block, "time_offset") ? "time_offset" : file_field,
                   "%s moves in none of the scene's frames, so it stands still; a `time_offset` of "
                   "%.7g starts where it begins",
                   path, rig->motion.first);
    return true;
}

const RigParts *playback_open_parts(Block *block, const char *file_field, Playback *playback,
                                    GError **error) {
    if (!playback_open(block, file_field, playback, error) ||
        (playback->node == NO_NODE && !rig_moves_any_mesh(playback->rig)))
        return NULL;
    const RigParts *parts =
        rig_parts_load(block->loader, playback->path, playback->rig, playback->node, error);
    if (parts && parts->count == 0)
        block_error(block, "node", "%s: there are no triangles in or under that node",
                    playback->path);
    return parts && parts->count > 0 ? parts : NULL;
}
