#include "load/assets/rig_playback.h"

#include "load/assets/action_timing.h"
#include "load/assets/asset_files.h"
#include "load/assets/camera_import.h"
#include "load/assets/camera_timing.h"
#include "load/assets/key_rate.h"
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
    bool camera_moves, camera_is_renumbered;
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
    timing->clock = gltf_default_clock(&gltf);
    TrackSpan keys = camera ? camera_gltf_motion(&gltf, text_in(camera, "node")) : NO_MOTION;
    timing->camera_is_renumbered = clock_renumber(loader, keys, &timing->clock);
    timing->camera_moves = keys.first <= keys.last;
    return timing;
}

// A block's file while it is being opened.
typedef struct {
    Block *block;
    const char *file_field;
    Playback *playback;
    bool has_offset; // the block or the camera says `time_offset`
    Timing timing;   // of a glTF file
} Opening;

static bool open_rig(Opening *opening, GError **error) {
    Block *block = opening->block;
    Loader *loader = block->loader;
    const char *path = asset_path(loader, block_get(block, opening->file_field));
    const Node *camera = camera_from(loader, path);
    if (gltf_is_named(path)) {
        g_autofree char *purpose = g_strdup_printf("timing %p", (void *)loader);
        const Timing *timing = asset_make_once(loader, path, purpose, read_timing, camera, error);
        if (!timing)
            return false;
        opening->timing = *timing;
    }
    GltfClock clock = opening->timing.clock;
    const char *offset = text_in(block->map, "time_offset");
    offset = offset ? offset : text_in(camera, "time_offset");
    opening->has_offset = offset && spelling_number(offset, &clock.offset);
    const Rig *rig = rig_load(loader, path, opening->has_offset ? 0 : clock.rounded_fps, error);
    if (!rig)
        return false;
    if (!opening->has_offset && !opening->timing.camera_is_renumbered &&
        clock_renumber(loader, rig->motion, &clock))
        warn_of_renumbering(block, opening->file_field, path, rig->motion, &clock);
    *opening->playback = (Playback){path, rig, NO_NODE, .time_offset = clock.offset};
    return true;
}

static bool find_node(const Opening *opening, const char *field, const char *wanted, int *node) {
    g_autoptr(GError) mistake = NULL;
    *node = rig_find_node(opening->playback->rig, wanted, &mistake);
    return !mistake ||
           block_error(opening->block, field, "%s: %s", opening->playback->path, mistake->message);
}

static bool open_node(Opening *opening, GError **error) {
    const char *wanted = text_in(opening->block->map, "node");
    return open_rig(opening, error) &&
           (!wanted || find_node(opening, "node", wanted, &opening->playback->node));
}

static void warn_of_standing_still(const Opening *opening, TrackSpan motion,
                                   const CameraTrack *from_blender) {
    Block *block = opening->block;
    const char *path = opening->playback->path;
    const char *field = block_get(block, "time_offset") ? "time_offset" : opening->file_field;
    g_autofree char *other_rate = describe_other_rate(block->loader, path, from_blender);
    if (!other_rate || opening->has_offset)
        block_warn(block, field,
                   "%s moves in none of the scene's frames, so it stands still; a `time_offset` of "
                   "%.7g starts where it begins",
                   path, motion.first);
    else if (!opening->timing.camera_moves)
        block_warn(block, field,
                   "%s, so it moves in none of the scene's frames; give the scene Blender's `fps` "
                   "and `first_frame`",
                   other_rate);
}

// Only the nodes that the block uses matter. A wrong rate is left to a camera from the same file.
static void settle_time(const Opening *opening, const bool *used) {
    Block *block = opening->block;
    Playback *playback = opening->playback;
    const Rig *rig = playback->rig;
    if (rig->contested)
        block_warn(
            block, opening->file_field,
            "%s has several takes that move '%.60s', so the first plays; from Blender, export "
            "with NLA Strips and All Actions off",
            playback->path, rig->contested);
    if (block->loader->holder)
        return;
    if (!opening->has_offset && !gltf_is_named(playback->path))
        playback->time_offset =
            action_time_offset(block, opening->file_field, playback->path, rig, used);
    TrackSpan motion = NO_MOTION;
    const CameraTrack *from_blender = NULL;
    for (int i = 0; i < rig->node_count; i++) {
        if (used[i])
            span_include_node(&motion, &rig->nodes[i]);
        if (used[i] && opening->timing.clock.counts_frames)
            from_blender = track_with_most_keys(from_blender, &rig->nodes[i].joint);
    }
    if (motion_misses_scene(block->loader->scene, motion, playback->time_offset))
        warn_of_standing_still(opening, motion, from_blender);
    else if (!opening->timing.camera_moves)
        warn_of_keys_between_frames(block, opening->file_field, playback->path, from_blender);
}

static void use_with_parents(const Rig *rig, int node, bool *used) {
    for (; node != NO_NODE && !used[node]; node = rig->nodes[node].parent)
        used[node] = true;
}

static bool *new_marks(Loader *loader, const Rig *rig) {
    return arena_allocate(loader->scratch, (size_t)rig->node_count, sizeof(bool));
}

bool playback_open(Block *block, const char *file_field, Playback *playback, GError **error) {
    Opening opening = {block, file_field, .playback = playback};
    if (!open_node(&opening, error))
        return false;
    bool *used = new_marks(block->loader, playback->rig);
    use_with_parents(playback->rig, playback->node, used);
    settle_time(&opening, used);
    return true;
}

bool playback_is_partial(const Block *block) {
    return block_get(block, "node") || block_get(block, "except");
}

static void mark_within(const Rig *rig, int top, bool mark, bool *marks) {
    for (int i = 0; i < rig->node_count; i++) {
        int node = i;
        while (node != top && node != NO_NODE)
            node = rig->nodes[node].parent;
        if (node == top)
            marks[i] = mark;
    }
}

static bool choose_nodes(const Opening *opening) {
    Playback *playback = opening->playback;
    bool *taken = new_marks(opening->block->loader, playback->rig);
    playback->taken = taken;
    mark_within(playback->rig, playback->node, true, taken);
    const Node *except = block_get(opening->block, "except");
    if (!except || !block_trusts(opening->block, NAMES("except")))
        return true;
    bool is_list = except->type == NODE_LIST;
    for (int i = 0; i < (is_list ? except->count : 1); i++) {
        int node = NO_NODE;
        if (!find_node(opening, "except", (is_list ? except->entries[i].value : except)->text,
                       &node))
            return false;
        mark_within(playback->rig, node, false, taken);
    }
    return true;
}

const RigParts *playback_open_parts(Block *block, const char *file_field, Playback *playback,
                                    GError **error) {
    Opening opening = {block, file_field, .playback = playback};
    if (!open_node(&opening, error) || !choose_nodes(&opening) ||
        (!playback_is_partial(block) && !rig_moves_any_mesh(playback->rig)))
        return NULL;
    const Rig *rig = playback->rig;
    const RigParts *parts =
        rig_parts_load(block->loader, playback->path, rig, playback->taken, error);
    if (parts && parts->count == 0 && block_get(block, "except"))
        block_error(block, "except", "%s: no triangles are left without those nodes",
                    playback->path);
    else if (parts && parts->count == 0)
        block_error(block, "node", "%s: there are no triangles in or under that node",
                    playback->path);
    if (!parts || parts->count == 0)
        return NULL;
    bool *used = new_marks(block->loader, rig);
    for (const RigPart *part = parts->parts; part < parts->parts + parts->count; part++) {
        use_with_parents(rig, part->node, used);
        for (int i = 0; i < part->bone_count; i++)
            use_with_parents(rig, part->bones[i].node, used);
    }
    settle_time(&opening, used);
    return parts;
}
