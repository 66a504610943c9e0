#include "render/scan/solid.h"

static void set_lane(Linear *row, int lane, vec4s values) {
    row->gain.x[lane] = values.x;
    row->gain.y[lane] = values.y;
    row->gain.z[lane] = values.z;
    row->offset[lane] = values.w;
}

// a * of_a + b * of_b
static vec4s mixed(vec4s a, float of_a, vec4s b, float of_b) {
    return glms_vec4_add(glms_vec4_scale(a, of_a), glms_vec4_scale(b, of_b));
}

Group group_of(const Stage *stage, const Sample *samples, int count, int index) {
    Group group = {0};
    float half_width = (float)stage->canvas->width / 2;
    float half_height = (float)stage->canvas->height / 2;
    DepthRule rule = depth_rule(stage);
    for (int lane = 0; lane < LANES; lane++) {
        group.samples[lane] = (index * LANES + lane) % count;
        const Sample *sample = &samples[group.samples[lane]];
        mat4s rows = glms_mat4_transpose(sample->to_clip);
        vec4s w = rows.col[3];
        ToPixels *to_canvas = &group.to_canvas;
        set_lane(&to_canvas->x, lane, mixed(rows.col[0], half_width, w, half_width - 0.5F));
        set_lane(&to_canvas->y, lane, mixed(rows.col[1], half_height, w, half_height - 0.5F));
        set_lane(&to_canvas->w, lane, w);
        set_lane(&to_canvas->nearness, lane, mixed(rows.col[2], rule.factor, w, rule.offset));
        group.moment[lane] = sample->moment;
        group.viewer.x[lane] = sample->viewer.x;
        group.viewer.y[lane] = sample->viewer.y;
        group.viewer.z[lane] = sample->viewer.z;
        group.viewer_is_point[lane] = sample->viewer.w;
    }
    return group;
}

// It follows a parabola and a part of a turn, as in meshes/meshes.vert.
static void move_instance(Solid *solid, const Instance *instance, Floats centre[3],
                          Floats turn[4]) {
    Floats moment = solid->group->moment;
    Floats nudged = moment + 1e-4F;
    solid->present = (nudged >= instance->first_moment) & (nudged < instance->last_moment);
    Floats share = (moment - instance->first_moment) /
                   MAX(instance->last_moment - instance->first_moment, 1e-9F);
    Floats from_middle = 2 * share - 1;
    for (int i = 0; i < 3; i++) {
        float first = instance->first_place.raw[i];
        float middle = instance->middle_place.raw[i];
        float last = instance->last_place.raw[i];
        centre[i] = middle + from_middle * 0.5F * (last - first) +
                    from_middle * from_middle * (0.5F * (first + last) - middle);
    }
    float side = glms_quat_dot(instance->first_turn, instance->last_turn) < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        turn[i] += (side * instance->last_turn.raw[i] - turn[i]) * share;
}

void solid_pose_instance(Solid *solid, const Material *material, const Instance *instance) {
    MeshGeometry *geometry = material->geometry;
    solid->role = material->blend == BLEND_OPAQUE ? SOLID_OPAQUE : SOLID_TRANSLUCENT;
    solid->tree = mesh_geometry_tree(geometry);
    solid->nodes = &g_array_index(solid->tree->nodes, TreeNode, 0);
    solid->poses[0] = NULL;
    solid->room = geometry->measures.reach * glms_vec3_max(instance->scale);
    solid->winding = material->two_sided ? 0.0F : geometry->measures.inside_out ? -1.0F : 1.0F;
    solid->material = material;
    solid->instance = instance;
    solid->color = instance->color;
    solid->present = ~(Flags){0};
    Floats centre[3];
    Floats turn[4];
    for (int i = 0; i < 3; i++)
        centre[i] = splat(instance->first_place.raw[i]);
    for (int i = 0; i < 4; i++)
        turn[i] = splat(instance->first_turn.raw[i]);
    if (solid->stage->blurs)
        move_instance(solid, instance, centre, turn);

    Floats twice =
        2 / (turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3]);
    UNROLLED
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        Floats row[3];
        row[i] = 1 - twice * (turn[j] * turn[j] + turn[k] * turn[k]);
        row[j] = twice * (turn[i] * turn[j] - turn[k] * turn[3]);
        row[k] = twice * (turn[i] * turn[k] + turn[j] * turn[3]);
        vec3s scale = instance->scale;
        solid->to_eye[i] =
            (Linear){{row[0] * scale.x, row[1] * scale.y, row[2] * scale.z}, centre[i]};
    }
}

void solid_pose_holdout(Solid *solid, const PlacedHoldout *holdout, SolidRole role) {
    solid->role = role;
    solid->tree = mesh_geometry_tree(holdout->geometry);
    BentMesh *bent = holdout->bent;
    solid->nodes =
        bent ? bent_mesh_nodes(bent, solid->tree) : &g_array_index(solid->tree->nodes, TreeNode, 0);
    solid->room = holdout->room;
    solid->winding = 0;
    solid->present = ~(Flags){0};
    for (int lane = 0; lane < LANES; lane++) {
        solid->poses[lane] =
            bent ? bent->places + bent_mesh_first(bent, solid->group->moment[lane]) : NULL;
        mat4s rows = glms_mat4_transpose(holdout->to_eye[solid->group->samples[lane]]);
        for (int i = 0; i < 3; i++)
            set_lane(&solid->to_eye[i], lane, rows.col[i]);
    }
}

SHARED Linear from_own_space(const Solid *solid, Linear row) {
    Linear own = linear_step((Linear){.offset = row.offset}, solid->to_eye[0], row.gain.x);
    return linear_step(linear_step(own, solid->to_eye[1], row.gain.y), solid->to_eye[2],
                       row.gain.z);
}

ToPixels solid_projection(const Solid *solid, const Tile *tile) {
    const ToPixels *to_canvas = &solid->group->to_canvas;
    return (ToPixels){
        from_own_space(solid, linear_step(to_canvas->x, to_canvas->w, splat((float)-tile->left))),
        from_own_space(solid, linear_step(to_canvas->y, to_canvas->w, splat((float)-tile->top))),
        from_own_space(solid, to_canvas->w), from_own_space(solid, to_canvas->nearness)};
}
