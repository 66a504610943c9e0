// {file, node}: keys that follow a node of a glTF or FBX file.
#include "load/assets/rig_nodes.h"
#include "load/assets/rig_playback.h"
#include "load/data/reached_time.h"
#include "load/data/source.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

enum { KEYS_A_FRAME = 4 };

typedef struct {
    vec3s offset;
    double time_offset;
} NodeSettings;

#define OWNER NodeSettings
static const Field node_fields[] = {
    {UNSTORED("file", type_file_path), NULL, "A .gltf, .glb or .fbx file.", .required = true},
    {UNSTORED("node", type_name_or_number), NULL,
     "The name or number of an object or a bone. A position follows its place, and a `rotation` "
     "its turn.",
     .required = true},
    {FIELD(offset, type_position), "[0, 0, 0]",
     .help = "For a position: the place to follow, in the node's own space."},
    {FIELD(time_offset, type_number), "0", "The file's time when the scene's is 0.", "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS), .otherwise = "as for a camera from that file"},
    {0},
};
#undef OWNER

// The same angles, by whole turns nearest to others.
static vec3s nearest_to(vec3s degrees, vec3s before) {
    for (int i = 0; i < 3; i++)
        degrees.raw[i] = before.raw[i] + remainderf(degrees.raw[i] - before.raw[i], 360);
    return degrees;
}

// About X, then Y, then Z. Of all the angles that give the turn, these go on from `before`.
static vec3s angles_of(mat4s place, vec3s before) {
    vec3s z = glms_vec3_normalize(glms_vec3(place.col[2]));
    vec3s x = glms_vec3_normalize(glms_vec3_cross(glms_vec3(place.col[1]), z));
    vec3s y = glms_vec3_cross(z, x);
    if (!(glms_vec3_norm(x) > 0.5F))
        return before;
    float level = hypotf(x.x, x.y);
    // A quarter turn about Y makes the other two one turn, so Z stays as it was.
    float about_z = level > 1e-3F ? atan2f(x.y, x.x) : glm_rad(before.z);
    vec3s across = {{-sinf(about_z), cosf(about_z), 0}};
    vec3s angles = {{glm_deg(atan2f(-glms_vec3_dot(across, z), glms_vec3_dot(across, y))),
                     glm_deg(atan2f(-x.z, level)), glm_deg(about_z)}};
    vec3s other = nearest_to((vec3s){{angles.x + 180, 180 - angles.y, angles.z + 180}}, before);
    angles = nearest_to(angles, before);
    return glms_vec3_distance(other, before) < glms_vec3_distance(angles, before) ? other : angles;
}

static bool make_node_keys(Block *settings, const Field *field, Value *value) {
    const Loader *loader = settings->loader;
    bool turns = field->type == &type_angles;
    if (!turns && field->type != &type_position && field->type != &type_vector)
        return block_error(settings, "node", "only a position or a rotation can follow a node");
    if (turns && block_get(settings, "offset"))
        return block_error(settings, "offset", "a rotation takes no `offset`");
    if (!rig_is_named(block_get(settings, "file")->text))
        return block_error(settings, "file", "a file with nodes must end in .gltf, .glb or .fbx");
    Playback playback;
    g_autoptr(GError) error = NULL;
    if (!playback_open(settings, "file", &playback, &error))
        return error && block_error(settings, "file", "%s", error->message);

    TrackSpan motion = rig_node_motion(playback.rig, playback.node);
    TimeRange reached = reached_by_keys(loader);
    double step = scene_frame_seconds(&loader->as_declared) / KEYS_A_FRAME;
    double first =
        floor(CLAMP(motion.first - playback.time_offset, reached.from, reached.to) / step);
    double last = ceil(CLAMP(motion.last - playback.time_offset, reached.from, reached.to) / step);
    Key *keys = source_new_keys(settings, fmax(last - first, 0) + 1);
    if (!keys)
        return false;
    int count = (int)fmax(last - first, 0) + 1;
    const NodeSettings *chosen = settings->object;
    for (int i = 0; i < count; i++) {
        keys[i].time = (first + i) * step;
        mat4s place = rig_place(playback.rig, playback.node, keys[i].time + playback.time_offset);
        keys[i].value = turns ? angles_of(place, keys[MAX(i - 1, 0)].value)
                              : glms_mat4_mulv3(place, chosen->offset, 1);
    }
    if (!source_keep_to_footage(settings, "node", "a node", keys, &count))
        return false;
    *value = source_value(field, keys, count, false);
    if (count == 1)
        *value = block_constant(settings, keys->value);
    return true;
}

static const Table node_table = {sizeof(NodeSettings), .fields = node_fields};

const Source node_source = {"node", &node_table, NAMES("node"), true, make_node_keys};
