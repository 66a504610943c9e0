#include "effect/set/set_pose.h"

#include "effect/set/set_layer.h"
#include "effect/set/tree_walk.h"

SetPose *set_pose_new(const SetGeometry *geometry, double from, double to) {
    SetPose *pose = g_new(SetPose, 1);
    *pose = (SetPose){geometry, from, to,
                      set_layer_new(geometry->scene, geometry->parts + geometry->still_count,
                                    geometry->part_count - geometry->still_count, from, to)};
    return pose;
}

void set_pose_free(SetPose *pose) {
    set_layer_free(pose->moving);
    g_free(pose);
}

Box set_pose_bounds(const SetPose *pose) {
    return box_union(node_bounds(pose->geometry->still->tree.boxes),
                     node_bounds(pose->moving->tree.boxes));
}

bool set_pose_moves_in(const SetPose *pose, Box box) {
    return node_meets(pose->moving->tree.boxes, box);
}

static const PlacedPart *placed_part(const SetPose *pose, int part) {
    int still = pose->geometry->still_count;
    return part < still ? &pose->geometry->still->parts[part] : &pose->moving->parts[part - still];
}

INLINED Vec3d corner_at(const PlacedPart *placed, int end, int triangle, int corner) {
    const SetMesh *shape = placed->part->shape;
    vec3s own = placed->places[end]
                    ? glms_vec3(placed->places[end][shape->mesh->triangles[triangle][corner]])
                    : shape->corners[triangle][corner];
    return affine_point(&placed->to_world[end], d3_from(own));
}

INLINED void place_triangle(const PlacedPart *placed, SetTriangle *triangle) {
    int number = triangle->id.triangle;
    triangle->moves = placed->moves;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        triangle->corners[i] = corner_at(placed, 0, number, i);
        triangle->travels[i] = placed->moves
                                   ? d3_sub(corner_at(placed, 1, number, i), triangle->corners[i])
                                   : (Vec3d){0};
    }
}

SetTriangle set_triangle(const SetPose *pose, TriangleId id) {
    SetTriangle triangle = {.id = id};
    place_triangle(placed_part(pose, id.part), &triangle);
    return triangle;
}

int set_winding(const SetPose *pose, TriangleId id) {
    const PlacedPart *placed = placed_part(pose, id.part);
    const SetMesh *shape = placed->part->shape;
    double handedness = affine_determinant(&placed->to_world[0]);
    return shape->shells.windings[shape->mesh->triangles[id.triangle][0]] *
           ((handedness > 0) - (handedness < 0));
}

bool set_carry(const SetPose *pose, int part, Vec3d point, double share, Vec3d *travel) {
    const PlacedPart *placed = placed_part(pose, part);
    const Affine *ends = placed->to_world;
    Affine now = {.shift = d3_lerp(ends[0].shift, ends[1].shift, share)};
    for (int axis = 0; axis < 3; axis++)
        now.columns[axis] = d3_lerp(ends[0].columns[axis], ends[1].columns[axis], share);
    if (placed->boxes || affine_determinant(&now) == 0)
        return false;
    Affine to_part = affine_inverse(&now);
    Vec3d own = affine_point(&to_part, point);
    *travel = d3_sub(affine_point(&ends[1], own), affine_point(&ends[0], own));
    return true;
}

Box set_shell_bounds(const SetPose *pose, TriangleId id) {
    const PlacedPart *placed = placed_part(pose, id.part);
    const SetMesh *shape = placed->part->shape;
    uint32_t root = shape->shells.roots[shape->mesh->triangles[id.triangle][0]];
    return box_mapped(placed->boxes ? node_bounds(placed->boxes) : shape->shell_boxes[root],
                      &placed->to_world[0]);
}

typedef struct {
    const SetPose *pose;
    Probe *probe;
    TriangleVisitor visit;
    void *data;
    const SetLayer *layer;
    // Of the part being searched.
    const PlacedPart *placed;
    Vec3d slack;
    SetTriangle triangle;
} Search;

static MovingBall ball_along(Vec3d from, Vec3d to) {
    return (MovingBall){.from = d3_round(from), .travel = d3_round(d3_sub(to, from))};
}

// Sizes the ball, with room for its own rounding.
static inline void fit_ball(MovingBall *ball, const Probe *probe, Vec3d stretch,
                            double most_stretch, Vec3d slack) {
    Vec3d rounding = d3_add(d3_abs(d3_from(ball->from)), d3_abs(d3_from(ball->travel)));
    slack = d3_along(slack, rounding, 4 * FLT_EPSILON);
    slack = d3_scale(slack, 1 + 1e-6);
    double radius = probe->radius * (1 + 1e-6);
    ball->slack = d3_round(slack);
    ball->reach = d3_round(d3_along(slack, stretch, radius));
    ball->radius = (float)(radius * most_stretch);
    ball->end = (float)probe->end;
}

static void visit_triangle(int number, MovingBall *ball, void *data) {
    Search *search = data;
    Probe *probe = search->probe;
    search->triangle.id.triangle = number;
    place_triangle(search->placed, &search->triangle);
    double radius = probe->radius;
    search->visit(&search->triangle, probe, search->data);
    ball->end = (float)probe->end;
    if (probe->radius < radius && !search->placed->is_flat)
        fit_ball(ball, probe, search->placed->stretch, search->placed->most_stretch, search->slack);
}

// The probe in the space of a part.
static MovingBall ball_within(Search *search) {
    const PlacedPart *placed = search->placed;
    const Probe *probe = search->probe;
    Vec3d ends[2] = {probe->from, probe->to};
    for (int end = 0; end < 2; end++) {
        Vec3d first = affine_point(&placed->to_part[0], ends[end]);
        ends[end] = placed->moves ? d3_lerp(first, affine_point(&placed->to_part[1], ends[end]),
                                            probe->shares[end])
                                  : first;
    }
    search->slack = affine_extent(&placed->to_part[0], probe->slack);
    if (placed->moves) {
        // That line, as the part carries it, strays from the probe's at its ends and bows between.
        double stray = 0;
        for (int end = 0; end < 2; end++) {
            Vec3d carried =
                d3_lerp(affine_point(&placed->to_world[0], ends[end]),
                        affine_point(&placed->to_world[1], ends[end]), probe->shares[end]);
            double off = d3_length(d3_sub(carried, end ? probe->to : probe->from));
            stray = MAX(stray, off);
        }
        Vec3d line = d3_sub(ends[1], ends[0]);
        double bow = d3_length(d3_sub(affine_vector(&placed->to_world[1], line),
                                      affine_vector(&placed->to_world[0], line))) *
                     fabs(probe->shares[1] - probe->shares[0]) / 4;
        search->slack = d3_scale(placed->stretch, d3_length(probe->slack) + stray + bow);
    }
    MovingBall ball = ball_along(ends[0], ends[1]);
    fit_ball(&ball, probe, placed->stretch, placed->most_stretch, search->slack);
    return ball;
}

static void visit_part(int number, MovingBall *outer, void *data) {
    Search *search = data;
    const PlacedPart *placed = search->placed = &search->layer->parts[number];
    Probe *probe = search->probe;
    if (probe->holdouts && !probe->holdouts[placed->part->holdout_number])
        return;
    search->triangle.id.part = (int)(placed->part - search->pose->geometry->parts);
    MovingBall ball =
        placed->is_flat
            ? (MovingBall){.reach = glms_vec3_fill(INFINITY), .end = 1, .radius = INFINITY}
            : ball_within(search);
    const BoxTree *tree = &placed->part->shape->tree;
    double radius = probe->radius;
    tree_walk(tree, placed->boxes ? placed->boxes : tree->boxes, &ball, visit_triangle, search);
    outer->end = (float)probe->end;
    if (probe->radius < radius)
        fit_ball(outer, probe, (Vec3d){1, 1, 1}, 1, probe->slack);
}

void set_probe(const SetPose *pose, Probe *probe, TriangleVisitor visit, void *data) {
    Search search;
    search.pose = pose;
    search.probe = probe;
    search.visit = visit;
    search.data = data;
    for (int moving = 0; moving < 2; moving++) {
        search.layer = moving ? pose->moving : pose->geometry->still;
        if (search.layer->count == 0 || probe->parts == (moving ? PARTS_STILL : PARTS_MOVING))
            continue;
        MovingBall ball = ball_along(probe->from, probe->to);
        fit_ball(&ball, probe, (Vec3d){1, 1, 1}, 1, probe->slack);
        tree_walk(&search.layer->tree, search.layer->tree.boxes, &ball, visit_part, &search);
    }
}
