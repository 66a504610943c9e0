#include "render/meshes/holdout.h"

// A ground plane's far-off corners always move fast, and a matte's edge is smooth in 16 steps.
static const float MOST_SMEAR = 24;

enum { CORNERS = 8 };

// The holdout and the camera at one instant.
typedef struct {
    View view;
    vec3s position;
    versors turn;
} Pose;

static Pose pose_at(const Stage *stage, const Holdout *holdout, double offset) {
    double period = scene_period(stage->scene);
    double time = stage->time + offset;
    time -= period > 0 ? floor(time / period) * period : 0;
    Pose pose = {view_at(stage->scene, time), value_at(&holdout->position, time),
                 glms_quat_identity()};
    vec3s degrees = value_at(&holdout->rotation, time);
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = {0};
        direction.raw[axis] = 1;
        pose.turn = glms_quat_mul(glms_quatv(glm_rad(degrees.raw[axis]), direction), pose.turn);
    }
    return pose;
}

static vec3s corner_in_eye(const Pose *pose, vec3s extent, int corner) {
    for (int axis = 0; axis < 3; axis++)
        extent.raw[axis] *= corner >> axis & 1 ? 1 : -1;
    return glms_mat4_mulv3(pose->view.world_to_eye,
                           glms_vec3_add(glms_quat_rotatev(pose->turn, extent), pose->position), 1);
}

// X and Y on the canvas, and in Z the radius of defocus.
static vec3s sight(const Stage *stage, const View *view, vec3s eye) {
    float scale =
        stage_pixels_per_unit(stage, view) / (view->orthographic ? 1 : fmaxf(-eye.z, view->near));
    vec2s centre = stage_picture_centre(stage);
    return (vec3s){{centre.x + eye.x * scale, centre.y - eye.y * scale,
                    view->aperture / 2 * fabsf(-eye.z / view->focus_distance - 1) * scale}};
}

// Widens `box` (least, greatest) to hold the edges of the holdout's own box, as far as they are
// ahead of the camera.
static void enclose(const Stage *stage, const Pose *pose, vec3s extent, float padding,
                    vec2s box[2]) {
    for (int corner = 0; corner < CORNERS; corner++)
        for (int axis = 0; axis < 3; axis++) {
            vec3s end = corner_in_eye(pose, extent, corner);
            vec3s other = corner_in_eye(pose, extent, corner ^ 1 << axis);
            float behind = end.z + pose->view.near;
            if (behind > 0 && other.z + pose->view.near > 0)
                continue;
            if (behind > 0)
                end = glms_vec3_lerp(end, other, behind / (end.z - other.z));
            vec3s seen = sight(stage, &pose->view, end);
            box[0] = glms_vec2_minv(box[0], glms_vec2_subs(glms_vec2(seen), seen.z + padding));
            box[1] = glms_vec2_maxv(box[1], glms_vec2_adds(glms_vec2(seen), seen.z + padding));
        }
}

// The furthest that a corner is carried by motion, plus the square of its defocus.
static float smear_of(const Stage *stage, const Pose poses[3], vec3s extent) {
    float smear = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        vec3s seen[3];
        for (int i = 0; i < 3; i++)
            seen[i] = sight(stage, &poses[i].view, corner_in_eye(&poses[i], extent, corner));
        smear = fmaxf(smear, glms_vec2_distance(glms_vec2(seen[0]), glms_vec2(seen[1])) +
                                 glms_vec2_distance(glms_vec2(seen[1]), glms_vec2(seen[2])) +
                                 seen[1].z * seen[1].z);
    }
    return fminf(smear, MOST_SMEAR);
}

Instance holdout_instance(const Stage *stage, const Holdout *holdout,
                          const MeshMeasures *measures) {
    Pose poses[3];
    for (int i = 0; i < 3; i++)
        poses[i] = pose_at(stage, holdout, (i - 1) * stage->shutter / 2);
    vec3s scale = value_at(&holdout->size, stage->time);
    vec3s extent = glms_vec3_mul(measures->extent, scale);
    float smear = smear_of(stage, poses, extent);
    // One that turns may reach further between the three instants.
    float turned = 1 - fabsf(glms_quat_dot(poses[0].turn, poses[2].turn));
    if (turned > 1e-6F)
        extent = glms_vec3_broadcast(glms_vec3_norm(extent));

    vec2s box[2] = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}};
    for (int i = 0; i < 3; i++)
        enclose(stage, &poses[i], extent, smear + 2, box);
    box[0] = glms_vec2_maxv(box[0], glms_vec2_zero());
    box[1] = glms_vec2_minv(box[1],
                            (vec2s){{(float)stage->canvas->width, (float)stage->canvas->height}});
    return (Instance){.centre = glms_vec2_lerp(box[0], box[1], 0.5F),
                      .half_width = (box[1].x - box[0].x) / 2,
                      .half_height = (box[1].y - box[0].y) / 2,
                      .color = glms_vec4_one(),
                      .first_place = poses[0].position,
                      .first_time = (float)(-stage->shutter / 2),
                      .middle_place = poses[1].position,
                      .smear = smear,
                      .last_place = poses[2].position,
                      .last_time = (float)(stage->shutter / 2),
                      .first_turn = poses[0].turn,
                      .last_turn = poses[2].turn,
                      .scale = scale};
}
