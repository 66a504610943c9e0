#include "effect/collide/release.h"

#include "effect/set/set_queries.h"
#include "effect/set/triangle.h"
#include "scene/view.h"

// Solids may overlap, so that the way out of one leads into another.
enum { MOST_MOVES = 3 };

// One that holds the camera is a room, whose walls keep things in.
static bool is_room(const SetPose *pose, Box bounds, double time) {
    mat4s to_world = glms_mat4_inv_fast(view_at(pose->geometry->scene, time).world_to_eye);
    return box_holds(bounds, glms_vec3(to_world.col[3]));
}

// These two give 1 to put the ball on the front, -1 on the back, and 0 to leave it where it is.
static int side_of_solid(const Ball *ball, const Surroundings *around, const Release *release,
                         const Touch *touch, Vec3d face, bool is_on) {
    int winding = set_winding(around->pose, touch->id);
    if (!is_on && winding * d3_dot(face, touch->normal) >= 0)
        return 0;
    Box bounds = set_shell_bounds(around->pose, touch->id);
    double shallow = fmax(set_shallow_depth(bounds), ball->radius);
    if (touch->distance > shallow)
        return 0;
    if (is_room(around->pose, bounds, release->set_time))
        return is_on ? -winding : 0;
    return winding;
}

static int side_of_sheet(const Ball *ball, const Release *release, const Touch *touch, Vec3d face,
                         bool is_on) {
    if (touch->distance > ball->radius)
        return 0;
    double outward = d3_dot(release->outward, face);
    double up = d3_dot(release->up, face);
    double meant = fabs(outward) > 0.5 ? outward
                   : fabs(up) > 0.1    ? up
                   : is_on             ? d3_dot(ball->velocity, face)
                                       : 1;
    int side = meant < 0 ? -1 : 1;
    bool is_behind = d3_dot(face, touch->normal) < -0.5;
    return is_on || (is_behind && side > 0) ? side : 0;
}

void ball_release(Ball *ball, const Course *course, const Release *release) {
    SetSpan span = set_player_span(course->player, release->set_time, false);
    Surroundings around = surroundings_at(course, &span, release->set_time);
    Box bounds = set_pose_bounds(span.pose);
    double deepest = fmax(set_shallow_depth(bounds), ball->radius);
    for (int i = 0; i < MOST_MOVES; i++) {
        bool is_inside = set_contains(span.pose, course->holdouts, ball->position, around.share);
        Touch touch;
        if (!touch_nearest(&around, ball->position, is_inside ? deepest : ball->radius, &touch))
            return;
        SetTriangle triangle = set_triangle(span.pose, touch.id);
        Vec3d corners[3];
        corners_at(&triangle, around.share, corners);
        Vec3d face = d3_unit(triangle_normal(corners));
        // The emitter's place is only a float.
        bool is_on = touch.distance < 1e-3 * ball->radius + 3e-7 * d3_length(ball->position);
        int side = !set_winding(span.pose, touch.id)
                       ? side_of_sheet(ball, release, &touch, face, is_on)
                   : is_inside || is_on ? side_of_solid(ball, &around, release, &touch, face, is_on)
                                        : 0;
        if (side == 0)
            return;
        Vec3d way = is_on ? d3_scale(face, side) : d3_scale(touch.normal, -1);
        ball->position = d3_along(triangle_blend(corners, touch.weights), way, ball->radius);
    }
}
