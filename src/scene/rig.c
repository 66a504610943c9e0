#include "scene/rig.h"

#include <glib.h>

mat4s rig_place(const Rig *rig, int node, double time) {
    mat4s place = glms_mat4_identity();
    for (; node != NO_NODE; node = rig->nodes[node].parent)
        place = glms_mat4_mul(joint_at(&rig->nodes[node].joint, time), place);
    return glms_mat4_mul(rig->root, place);
}

void span_include_node(TrackSpan *span, const RigNode *node) {
    span_include_joint(span, &node->joint);
    for (int i = 0; i < node->weight_count; i++)
        span_include_track(span, &node->weights[i]);
}

TrackSpan rig_node_motion(const Rig *rig, int node) {
    TrackSpan span = NO_MOTION;
    for (; node != NO_NODE; node = rig->nodes[node].parent)
        span_include_joint(&span, &rig->nodes[node].joint);
    return span;
}

bool rig_moves_mesh(const Rig *rig, int node) {
    const RigNode *own = &rig->nodes[node];
    TrackSpan span = own->is_skinned ? rig->motion : rig_node_motion(rig, node);
    span_include_node(&span, own);
    return own->has_mesh && span.first <= span.last;
}

bool rig_moves_any_mesh(const Rig *rig) {
    for (int i = 0; i < rig->node_count; i++)
        if (rig_moves_mesh(rig, i))
            return true;
    return false;
}

static void apply_morph(const Morph *morph, double time, int step, vec4s *places) {
    float weight = track_at(morph->weight, time, false).x;
    for (int i = 0; weight != 0 && i < morph->shift_count; i++) {
        const MorphShift *shift = &morph->shifts[i];
        if (step == 1 || shift->vertex % (uint32_t)step == 0)
            places[shift->vertex] =
                glms_vec4_muladds(glms_vec4(shift->shift, 0), weight, places[shift->vertex]);
    }
}

void rig_bend(const Rig *rig, const RigPart *part, double time, int step, vec4s *places) {
    const Mesh *mesh = part->mesh;
    for (int i = 0; i < mesh->vertex_count; i += step)
        places[i] = glms_vec4(mesh->vertices[i].position, 1);
    for (int i = 0; i < part->morph_count; i++)
        apply_morph(&part->morphs[i], time, step, places);
    g_autofree mat4s *bones = g_new(mat4s, (size_t)part->bone_count);
    for (int i = 0; i < part->bone_count; i++)
        bones[i] =
            glms_mat4_mul(rig_place(rig, part->bones[i].node, time), part->bones[i].from_mesh);
    for (int i = 0; i < mesh->vertex_count; i += step) {
        vec4s sum = glms_vec4_zero();
        for (uint32_t k = part->first_pulls[i]; k < part->first_pulls[i + 1]; k++) {
            vec4s pulled;
            glm_mat4_mulv(bones[part->pulls[k].bone].raw, places[i].raw, pulled.raw);
            sum = glms_vec4_muladds(pulled, part->pulls[k].weight, sum);
        }
        places[i] = sum;
    }
}
