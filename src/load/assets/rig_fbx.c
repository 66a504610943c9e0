#include "load/assets/rig_fbx.h"

#include <string.h>

#include "load/assets/action_timing.h"
#include "load/assets/imported_camera.h"
#include "load/assets/mesh_file.h"
#include "load/assets/mesh_space.h"

static void list_from(const struct aiNode *node, GPtrArray *nodes) {
    g_ptr_array_add(nodes, (void *)node);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        list_from(node->mChildren[i], nodes);
}

GPtrArray *model_list_nodes(const Model *model) {
    GPtrArray *nodes = g_ptr_array_new();
    list_from(model->mRootNode, nodes);
    return nodes;
}

// The keys of one take that are being gathered for one track.
typedef struct {
    Arena *arena;
    const struct aiAnimation *take;
    GArray *samples;
} Gathering;

static void add_key(const Gathering *keys, double ticks, vec4s value) {
    CameraSample sample = {.time = ticks / keys->take->mTicksPerSecond, .value = value};
    GArray *samples = keys->samples;
    if (isfinite(sample.time) && isfinite(glms_vec4_norm(value)) &&
        (!samples->len ||
         sample.time > g_array_index(samples, CameraSample, samples->len - 1).time))
        g_array_append_val(samples, sample);
}

// Leaves the track as it is if there are none.
static void take_keys(const Gathering *keys, CameraTrack *track) {
    GArray *samples = keys->samples;
    if (samples->len == 0)
        return;
    *track = camera_track_new(keys->arena, (int)samples->len);
    memcpy(track->samples, samples->data, samples->len * sizeof(CameraSample));
    g_array_set_size(samples, 0);
}

static void take_vectors(const Gathering *keys, const struct aiVectorKey *key, unsigned count,
                         CameraTrack *track) {
    for (; count > 0; count--, key++)
        add_key(keys, key->mTime, (vec4s){{key->mValue.x, key->mValue.y, key->mValue.z, 0}});
    take_keys(keys, track);
}

static bool joint_moves(const CameraJoint *joint) {
    TrackSpan span = NO_MOTION;
    span_include_joint(&span, joint);
    return span.first <= span.last;
}

static CameraJoint read_channel(const Gathering *keys, const struct aiNodeAnim *channel,
                                CameraJoint joint) {
    take_vectors(keys, channel->mPositionKeys, channel->mNumPositionKeys, &joint.translation);
    take_vectors(keys, channel->mScalingKeys, channel->mNumScalingKeys, &joint.scale);
    for (unsigned i = 0; i < channel->mNumRotationKeys; i++) {
        struct aiQuaternion turn = channel->mRotationKeys[i].mValue;
        add_key(keys, channel->mRotationKeys[i].mTime, (vec4s){{turn.x, turn.y, turn.z, turn.w}});
    }
    take_keys(keys, &joint.rotation);
    return joint;
}

// A key lists only the targets that have one at its time.
static void play_morphs(const Gathering *keys, const struct aiMeshMorphAnim *channel,
                        const RigNode *node) {
    for (int target = 0; target < node->weight_count; target++) {
        TrackSpan so_far = NO_MOTION;
        span_include_track(&so_far, &node->weights[target]);
        for (unsigned i = 0; so_far.first > so_far.last && i < channel->mNumKeys; i++) {
            const struct aiMeshMorphKey *key = &channel->mKeys[i];
            for (unsigned k = 0; k < key->mNumValuesAndWeights; k++)
                if (key->mValues[k] == (unsigned)target)
                    add_key(keys, key->mTime, (vec4s){{(float)key->mWeights[k]}});
        }
        take_keys(keys, (CameraTrack *)&node->weights[target]);
    }
}

// Where several takes move the same thing, the first does. `claimed` holds the nodes that takes
// with as good a claim as this one move.
static void play_take(Arena *arena, const struct aiAnimation *take, GHashTable *by_name,
                      GHashTable *claimed, Rig *rig) {
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(CameraSample));
    Gathering keys = {arena, take, samples};
    g_autoptr(GArray) moved = g_array_new(false, false, sizeof(MovedNode));
    for (unsigned i = 0; i < take->mNumChannels; i++) {
        RigNode *node = g_hash_table_lookup(by_name, take->mChannels[i]->mNodeName.data);
        bool is_rival = g_hash_table_contains(claimed, node);
        if (!node || (joint_moves(&node->joint) && !is_rival))
            continue;
        CameraJoint joint = read_channel(&keys, take->mChannels[i], node->joint);
        if (!is_rival && joint_moves(&joint))
            g_array_append_vals(moved, &(MovedNode){node, joint_at(&node->joint, 0)}, 1);
        if (!is_rival)
            node->joint = joint;
        if (joint_moves(&joint) && !g_hash_table_add(claimed, node) && !rig->contested)
            rig->contested = node->name;
    }
    if (strchr(take->mName.data, '|'))
        action_assign(arena, take->mName.data, take->mTicksPerSecond, moved);
    for (unsigned i = 0; i < take->mNumMorphMeshChannels; i++) {
        const char *written = take->mMorphMeshChannels[i]->mName.data; // "Node*0"
        const char *star = strrchr(written, '*');
        g_autofree char *name =
            g_strndup(written, star ? (size_t)(star - written) : strlen(written));
        const RigNode *node = g_hash_table_lookup(by_name, name);
        if (node)
            play_morphs(&keys, take->mMorphMeshChannels[i], node);
    }
}

// Blender writes a take "Object|Action" for every action that would fit each object, and does not
// say which is in use. It names an object's own action "ObjectAction".
static bool is_own_action(const struct aiAnimation *take) {
    g_auto(GStrv) words = g_strsplit(take->mName.data, "|", 2);
    if (g_strv_length(words) < 2)
        return false;
    g_autofree char *own = g_strconcat(words[0], "Action", NULL);
    return g_str_has_prefix(words[1], own);
}

static RigNode node_at_rest(Arena *arena, const Model *model, const struct aiNode *read) {
    mat4s place = read->mParent ? matrix_from_assimp(&read->mTransformation) : glms_mat4_identity();
    // assimp adds nodes of its own for pivots.
    bool is_users = read->mParent && !strstr(read->mName.data, "$AssimpFbx$");
    RigNode node = {arena_adopt(arena, g_strdup(is_users ? read->mName.data : "")), NO_NODE,
                    camera_joint_fixed(arena, place), .has_mesh = read->mNumMeshes > 0};
    for (unsigned i = 0; i < read->mNumMeshes; i++) {
        const struct aiMesh *mesh = model->mMeshes[read->mMeshes[i]];
        node.is_skinned |= mesh->mNumBones > 0;
        node.weight_count = MAX(node.weight_count, (int)mesh->mNumAnimMeshes);
    }
    CameraTrack *weights = arena_allocate(arena, (size_t)node.weight_count, sizeof *weights);
    for (int i = 0; i < node.weight_count; i++)
        weights[i] = camera_track_fixed(arena, glms_vec4_zero());
    node.weights = weights;
    return node;
}

bool fbx_read_nodes(Loader *loader, const AssetFile *file, Rig *rig, GError **error) {
    g_autoptr(Model) model = mesh_file_import(loader, file, error);
    if (!model || !mesh_root_transform(model, file, &rig->root, error))
        return false;
    g_autoptr(GPtrArray) list = model_list_nodes(model);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_address = g_hash_table_new(NULL, NULL);
    RigNode *nodes = arena_allocate(loader->kept, list->len, sizeof *nodes);
    for (guint i = 0; i < list->len; i++) {
        struct aiNode *read = list->pdata[i];
        nodes[i] = node_at_rest(loader->kept, model, read);
        const RigNode *parent = g_hash_table_lookup(by_address, read->mParent);
        nodes[i].parent = parent ? (int)(parent - nodes) : NO_NODE;
        g_hash_table_insert(by_address, read, &nodes[i]);
        g_hash_table_insert(by_name, read->mName.data, &nodes[i]);
    }
    for (int own = 1; own >= 0; own--) {
        g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
        for (unsigned i = 0; i < model->mNumAnimations; i++)
            if (is_own_action(model->mAnimations[i]) == own)
                play_take(loader->kept, model->mAnimations[i], by_name, claimed, rig);
    }
    rig->nodes = nodes;
    rig->node_count = (int)list->len;
    return true;
}
