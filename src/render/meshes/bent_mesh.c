#include "render/meshes/bent_mesh.h"

enum { ROUGH_VERTICES = 300 };

static void find_bounds(const vec4s *places, int count, int step, vec3s bounds[2]) {
    vec4s least = places[0];
    vec4s greatest = places[0];
    for (int i = 0; i < count; i += step) {
        least = glms_vec4_minv(least, places[i]);
        greatest = glms_vec4_maxv(greatest, places[i]);
    }
    bounds[0] = glms_vec3(least);
    bounds[1] = glms_vec3(greatest);
}

BentMesh *bent_mesh_new(const Stage *stage, const Holdout *holdout, const RigPart *part,
                        int sample_count) {
    BentMesh *bent = g_new(BentMesh, 1);
    int count = MIN(sample_count, MOST_POSES);
    *bent = (BentMesh){1, part->mesh->vertex_count, .buffer.format = GL_RGBA32F};
    for (int i = 0; i < count; i++) {
        bent->times[i] = holdout_rig_time(stage->scene, holdout,
                                          shutter_instant(&stage->shutter, (i + 0.5) / count));
        if (bent->times[i] != bent->times[0])
            bent->pose_count = count;
    }
    size_t each = (size_t)bent->vertex_count;
    bent->places = g_new(vec4s, (size_t)bent->pose_count * each);
    for (int i = 0; i < bent->pose_count; i++)
        rig_bend(holdout->rig, part, bent->times[i], 1, bent->places + (size_t)i * each);
    find_bounds(bent->places, bent->pose_count * bent->vertex_count, 1, bent->bounds);
    return bent;
}

void bent_mesh_free(BentMesh *bent) {
    buffer_clear(&bent->buffer);
    g_free(bent->nodes);
    g_free(bent->places);
    g_free(bent);
}

const TreeNode *bent_mesh_nodes(BentMesh *bent, const MeshTree *tree) {
    if (!bent->nodes)
        bent->nodes = mesh_tree_refit(tree, bent->places, bent->pose_count);
    return bent->nodes;
}

const Buffer *bent_mesh_buffer(Gpu *gpu, BentMesh *bent) {
    if (!bent->buffer.name)
        buffer_upload(gpu, &bent->buffer, bent->places,
                      (size_t)bent->pose_count * (size_t)bent->vertex_count * sizeof(vec4s));
    return &bent->buffer;
}

void bent_rough_bounds(const Rig *rig, const RigPart *part, double file_time, vec3s bounds[2]) {
    int count = part->mesh->vertex_count;
    int step = count / ROUGH_VERTICES + 1;
    g_autofree vec4s *places = g_new(vec4s, (size_t)count);
    rig_bend(rig, part, file_time, step, places);
    find_bounds(places, count, step, bounds);
}
