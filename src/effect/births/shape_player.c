#include "effect/births/shape_player.h"

#include <stdlib.h>

#include "base/curve.h"

// The file is read as often as it is for a point that follows a node.
enum { POSES_A_FRAME = 4, MOST_KEPT_PLACES = 1 << 16, MOST_KEPT_POSES = 1024 };

typedef struct {
    int64_t pose;
    bool is_known;
    mat4s to_file;
} KeptPlace;

struct ShapePlayer {
    const EffectNode *node;
    const Shape *shape;
    double step;
    double *first_triangles; // of each part
    KeptPlace *places;       // of each node, for each of some poses
    int pose_count;
};

ShapePlayer *shape_player_new(const EffectNode *node, const Shape *shape) {
    int nodes = shape->rig->node_count;
    int poses = CLAMP(MOST_KEPT_PLACES / nodes, 2, MOST_KEPT_POSES);
    ShapePlayer *player = g_new(ShapePlayer, 1);
    *player = (ShapePlayer){node,
                            shape,
                            scene_frame_seconds(node->scene) / POSES_A_FRAME,
                            g_new0(double, (size_t)shape->part_count),
                            g_new0(KeptPlace, (size_t)poses * (size_t)nodes),
                            poses};
    for (int i = 1; i < shape->part_count; i++)
        player->first_triangles[i] =
            player->first_triangles[i - 1] + shape->parts[i - 1].mesh->triangle_count;
    return player;
}

void shape_player_free(ShapePlayer *player) {
    g_free(player->first_triangles);
    g_free(player->places);
    g_free(player);
}

static double file_time(const ShapePlayer *player, int64_t pose) {
    return (double)pose * player->step + player->shape->time_offset;
}

static mat4s place_of(const ShapePlayer *player, int node, int64_t pose) {
    const Rig *rig = player->shape->rig;
    size_t slot = (uint64_t)pose % (uint64_t)player->pose_count;
    KeptPlace *kept = &player->places[slot * (size_t)rig->node_count + (size_t)node];
    if (!kept->is_known || kept->pose != pose)
        *kept = (KeptPlace){pose, true, rig_place(rig, node, file_time(player, pose))};
    return kept->to_file;
}

static int compare_with_shift(const void *vertex, const void *shift) {
    uint32_t own = ((const MorphShift *)shift)->vertex;
    return (*(const uint32_t *)vertex > own) - (*(const uint32_t *)vertex < own);
}

static vec3s morphed(const RigPart *part, uint32_t vertex, double time) {
    vec3s place = part->mesh->vertices[vertex].position;
    for (const Morph *morph = part->morphs; morph < part->morphs + part->morph_count; morph++) {
        const MorphShift *shift = morph->shift_count > 0
                                      ? bsearch(&vertex, morph->shifts, (size_t)morph->shift_count,
                                                sizeof *shift, compare_with_shift)
                                      : NULL;
        if (shift)
            place = glms_vec3_muladds(shift->shift, track_at(morph->weight, time, false).x, place);
    }
    return place;
}

static vec3s vertex_at(const ShapePlayer *player, const RigPart *part, uint32_t vertex,
                       int64_t pose) {
    vec3s own = morphed(part, vertex, file_time(player, pose));
    if (!part->mesh->bends)
        return part->node == NO_NODE ? own
                                     : glms_mat4_mulv3(place_of(player, part->node, pose), own, 1);
    vec3s sum = glms_vec3_zero();
    for (uint32_t i = part->first_pulls[vertex]; i < part->first_pulls[vertex + 1]; i++) {
        const Bone *bone = &part->bones[part->pulls[i].bone];
        vec3s pulled = glms_mat4_mulv3(place_of(player, bone->node, pose),
                                       glms_mat4_mulv3(bone->from_mesh, own, 1), 1);
        sum = glms_vec3_muladds(pulled, part->pulls[i].weight, sum);
    }
    return sum;
}

// A mirror turns the triangles inside out.
static bool is_mirrored(const ShapePlayer *player, const RigPart *part, uint32_t vertex,
                        int64_t pose) {
    if (!part->mesh->bends)
        return part->node != NO_NODE && glms_mat4_det(place_of(player, part->node, pose)) < 0;
    const Bone *bone = &part->bones[part->pulls[part->first_pulls[vertex]].bone];
    return glms_mat4_det(glms_mat4_mul(place_of(player, bone->node, pose), bone->from_mesh)) < 0;
}

// The file keeps to the footage, whatever the clock of the scene's elements does.
static double footage_time(const EffectNode *node, double time) {
    return timeline_back(&node->scene_clock, node_time_scale(node), time, -INFINITY);
}

double shape_file_time(const EffectNode *node, const Shape *shape, double time) {
    return scene_wrap_time(node->scene, footage_time(node, time)) + shape->time_offset;
}

SkinPoint shape_player_point(ShapePlayer *player, int triangle, vec2s weights, double time) {
    static const double INSTANT = 1e-5;
    double footage = footage_time(player->node, time);
    // Of two sides that differ, the longer holds a freeze.
    double after = footage_time(player->node, time + INSTANT) - footage;
    double before = footage - footage_time(player->node, time - INSTANT);
    double pace = (fabs(after) < fabs(before) ? after : before) / INSTANT;
    double poses = scene_wrap_time(player->node->scene, footage) / player->step;
    int64_t pose = (int64_t)floor(fmin(fmax(poses + 1e-4, -0x1p60), 0x1p60));

    int number =
        last_at_most(player->first_triangles, sizeof(double), player->shape->part_count, triangle);
    const RigPart *part = &player->shape->parts[number];
    const uint32_t *vertices =
        part->mesh->triangles[triangle - (int)player->first_triangles[number]];
    const float shares[3] = {1 - weights.x - weights.y, weights.x, weights.y};
    vec3s corners[3];
    SkinPoint point = {0};
    for (int i = 0; i < 3; i++) {
        vec3s from = vertex_at(player, part, vertices[i], pose);
        vec3s travel = glms_vec3_sub(vertex_at(player, part, vertices[i], pose + 1), from);
        corners[i] = glms_vec3_muladds(travel, (float)(poses - (double)pose), from);
        point.position = glms_vec3_muladds(corners[i], shares[i], point.position);
        point.velocity =
            glms_vec3_muladds(travel, shares[i] * (float)(pace / player->step), point.velocity);
    }
    point.outward = glms_vec3_scale(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                    glms_vec3_sub(corners[2], corners[0])),
                                    is_mirrored(player, part, vertices[0], pose) ? -1 : 1);
    return point;
}
