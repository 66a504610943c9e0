#include "effect/collide/release.h"

#include "base/hash.h"
#include "effect/set/triangle.h"
#include "scene/view.h"

// Where solids overlap, as a torch does with the bench that it welds, this many ways out are tried.
enum { TRIED_WAYS = 24 };

// A way that leads down counts as so much longer, lest sparks come out under the bench; and one
// against the ball's flight, lest they all fly straight back at the torch.
static const double DOWNWARD_COST = 4, BACKWARD_COST = 2;

// A ball as it is born.
typedef struct {
    Ball *ball;
    const Release *release;
    Surroundings around;
    vec3s camera;
    bool knows_camera;
    GArray *crossings; // made when there are any
} Newborn;

typedef struct {
    double distance;
    int leaves;     // 1 out of a solid, -1 into one, and 0 through a sheet
    double shallow; // for that solid
} Crossing;

// A solid that holds the camera is a room, whose walls keep things in.
static bool is_room(Newborn *newborn, Box bounds) {
    if (!newborn->knows_camera) {
        View view = view_at(newborn->around.pose->geometry->scene, newborn->release->set_time);
        newborn->camera = glms_vec3(glms_mat4_inv_fast(view.world_to_eye).col[3]);
        newborn->knows_camera = true;
    }
    return box_holds(bounds, newborn->camera);
}

static void add_crossing(const SetTriangle *triangle, Probe *probe, void *data) {
    Newborn *newborn = data;
    const SetPose *pose = newborn->around.pose;
    Vec3d corners[3];
    corners_at(triangle, probe->shares[0], corners);
    Vec3d travel = d3_sub(probe->to, probe->from);
    double share = triangle_crossing(corners, probe->from, travel, &(Vec3d){0});
    if (share > 1)
        return;
    Box bounds = set_shell_bounds(pose, triangle->id);
    int winding = set_winding(pose, triangle->id);
    winding = winding && is_room(newborn, bounds) ? 0 : winding;
    Crossing crossing = {share * d3_length(travel),
                         d3_dot(triangle_normal(corners), travel) > 0 ? winding : -winding,
                         set_shallow_depth(bounds)};
    if (!newborn->crossings)
        newborn->crossings = g_array_new(false, false, sizeof(Crossing));
    g_array_append_val(newborn->crossings, crossing);
}

static int nearer_first(const void *first, const void *second) {
    const Crossing *a = first;
    const Crossing *b = second;
    // Where two solids touch, there is no way out between them.
    return a->distance != b->distance ? (a->distance > b->distance ? 1 : -1)
                                      : a->leaves - b->leaves;
}

// How far it is in a direction to the outside of all solids. That is 0 from outside, and INFINITY
// if it is over `slack` times as far as just inside can be.
static double way_out(Newborn *newborn, Vec3d direction, double slack) {
    const Surroundings *around = &newborn->around;
    Box bounds = set_pose_bounds(around->pose);
    Vec3d from = newborn->ball->position;
    if (!box_holds(bounds, d3_round(from)))
        return 0;
    Probe probe = {from,
                   d3_along(from, direction, 2 * glms_vec3_distance(bounds.least, bounds.greatest)),
                   {around->share, around->share},
                   .holdouts = around->holdouts,
                   .end = 1};
    if (newborn->crossings)
        g_array_set_size(newborn->crossings, 0);
    set_probe(around->pose, &probe, add_crossing, newborn);
    GArray *crossings = newborn->crossings;
    int depth = 0;
    for (guint i = 0; crossings && i < crossings->len; i++)
        depth += g_array_index(crossings, Crossing, i).leaves;
    if (depth <= 0)
        return 0;
    g_array_sort(crossings, nearer_first);
    double shallow = newborn->ball->radius;
    for (const Crossing *crossing = (const void *)crossings->data;; crossing++) {
        shallow = fmax(shallow, crossing->shallow);
        bool falls_through = crossing->leaves == 0 && d3_dot(direction, newborn->release->up) <= 0;
        if (falls_through || crossing->distance > slack * shallow)
            return INFINITY;
        depth -= crossing->leaves;
        if (depth == 0)
            return fmax(crossing->distance, DBL_MIN);
    }
}

static Vec3d random_direction(uint32_t key) {
    double up = 2 * hash_unit(key, 0) - 1;
    double angle = 2 * G_PI * hash_unit(key, 1);
    return (Vec3d){sqrt(1 - up * up) * cos(angle), up, sqrt(1 - up * up) * sin(angle)};
}

// No further out than halfway to the next surface.
static void move_out(const Newborn *newborn, Vec3d direction, double distance) {
    double clear = newborn->ball->radius;
    for (guint i = 0; i < newborn->crossings->len; i++) {
        double beyond = g_array_index(newborn->crossings, Crossing, i).distance - distance;
        clear = beyond > 0 ? fmin(clear, beyond / 2) : clear;
    }
    newborn->ball->position = d3_along(newborn->ball->position, direction, distance + clear);
}

static void leave_solids(Newborn *newborn) {
    const Release *release = newborn->release;
    Touch nearest;
    double deepest = set_shallow_depth(set_pose_bounds(newborn->around.pose));
    if (way_out(newborn, random_direction(release->key), 1) == 0 ||
        !touch_nearest(&newborn->around, newborn->ball->position,
                       fmax(deepest, newborn->ball->radius), &nearest))
        return;
    Vec3d best = d3_scale(nearest.normal, -1);
    double distance = way_out(newborn, best, 1);
    if (distance > 0 && distance < 1.001 * nearest.distance) {
        move_out(newborn, best, distance);
        return;
    }
    double shallow = set_shallow_depth(set_shell_bounds(newborn->around.pose, nearest.id));
    if (nearest.distance > fmax(shallow, newborn->ball->radius))
        return;
    double least_cost = INFINITY;
    for (uint32_t i = 0; i < TRIED_WAYS; i++) {
        Vec3d direction = random_direction(hash_child(release->key, i));
        double cost = way_out(newborn, direction, 3) *
                      (d3_dot(direction, release->up) < 0 ? DOWNWARD_COST : 1) *
                      (d3_dot(direction, newborn->ball->velocity) < 0 ? BACKWARD_COST : 1);
        best = cost > 0 && cost < least_cost ? direction : best;
        least_cost = cost > 0 ? fmin(cost, least_cost) : least_cost;
    }
    if (isfinite(least_cost))
        move_out(newborn, best, way_out(newborn, best, 3));
}

// It is 1 for the front and -1 for the back, or 0 to leave the ball where it is.
static int side_of_sheet(const Newborn *newborn, const Touch *touch, Vec3d face, bool is_on) {
    double outward = d3_dot(newborn->release->outward, face);
    double up = d3_dot(newborn->release->up, face);
    double meant = fabs(outward) > 0.5 ? outward
                   : fabs(up) > 0.1    ? up
                   : is_on             ? d3_dot(newborn->ball->velocity, face)
                                       : 1;
    int side = meant < 0 ? -1 : 1;
    bool is_behind = d3_dot(face, touch->normal) < -0.5;
    return is_on || (is_behind && side > 0) ? side : 0;
}

// For a ball that lies in a surface, or just behind a sheet.
static void choose_side(Newborn *newborn) {
    Ball *ball = newborn->ball;
    const Surroundings *around = &newborn->around;
    Touch touch;
    if (!touch_nearest(around, ball->position, ball->radius, &touch))
        return;
    SetTriangle triangle = set_triangle(around->pose, touch.id);
    Vec3d corners[3];
    corners_at(&triangle, around->share, corners);
    Vec3d face = d3_unit(triangle_normal(corners));
    // The emitter's place is only a float.
    bool is_on = touch.distance < 1e-3 * ball->radius + 3e-7 * d3_length(ball->position);
    int side = set_winding(around->pose, touch.id);
    if (side == 0)
        side = side_of_sheet(newborn, &touch, face, is_on);
    else
        side *= !is_on ? 0 : is_room(newborn, set_shell_bounds(around->pose, touch.id)) ? -1 : 1;
    if (side != 0)
        ball->position =
            d3_along(triangle_blend(corners, touch.weights), face, side * ball->radius);
}

void ball_release(Ball *ball, const Course *course, const Release *release) {
    SetSpan span = set_player_span(course->player, release->set_time, false);
    Newborn newborn = {ball, release, .around = surroundings_at(course, &span, release->set_time)};
    // Rounding in the largest triangle must stay far below the radius.
    Box bounds = set_pose_bounds(span.pose);
    double extent = glms_vec3_distance(bounds.least, bounds.greatest);
    ball->radius = isfinite(extent) ? fmax(ball->radius, 1e-9 * extent) : ball->radius;
    choose_side(&newborn);
    leave_solids(&newborn);
    g_clear_pointer(&newborn.crossings, g_array_unref);
}
