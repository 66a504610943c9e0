// The set in the world, at a time of the frame's clock or during a short while. It is read-only, so
// threads share it. set_queries.h has the common questions.
#pragma once

#include "effect/set/set_geometry.h"
#include "effect/set/vec3d.h"

typedef struct {
    const SetGeometry *geometry; // which must outlive it
    double from, to;
    SetLayer *moving;
} SetPose;

// From one time to the other, which may be the same, each vertex moves evenly in a straight line.
// What never moves costs nothing, what is carried a matrix, and what bends all its vertices.
SetPose *set_pose_new(const SetGeometry *geometry, double from, double to);
void set_pose_free(SetPose *pose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SetPose, set_pose_free)

// Round all of it. It is NO_BOX if there are no holdouts.
Box set_pose_bounds(const SetPose *pose);

// Whether any part that can move may be in a box during the pose.
bool set_pose_moves_in(const SetPose *pose, Box box);

// It names the same triangle in every pose.
typedef struct {
    int part, triangle;
} TriangleId;

typedef struct {
    TriangleId id;
    Vec3d corners[3]; // as the pose begins
    Vec3d travels[3]; // from there to its end
    bool moves;
} SetTriangle;

// Where the corners are at a share of the pose.
static inline void corners_at(const SetTriangle *triangle, double share, Vec3d corners[3]) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        corners[i] = d3_along(triangle->corners[i], triangle->travels[i], share);
}

SetTriangle set_triangle(const SetPose *pose, TriangleId id);

// If the triangle is part of a closed surface: 1 where its corners run counter-clockwise from
// outside, and -1 where they run clockwise. Otherwise 0.
int set_winding(const SetPose *pose, TriangleId id);

// How far a point goes during the whole pose if it is fixed to a part, and is at `point` at a
// share of the time. It is false for a part that bends or is flat.
bool set_carry(const SetPose *pose, int part, Vec3d point, double share, Vec3d *travel);

// The box round the connected surface that a triangle is part of, as the pose begins. For what
// bends, it is that of the whole part.
Box set_shell_bounds(const SetPose *pose, TriangleId id);

// Up to this depth a place is only just inside a solid that has these bounds.
static inline double set_shallow_depth(Box bounds) {
    return 0.05 * glms_vec3_distance(bounds.least, bounds.greatest);
}

typedef enum { PARTS_ALL, PARTS_STILL, PARTS_MOVING } PartChoice;

// A ball that goes along a line while the pose goes from one share of its time to another.
typedef struct {
    Vec3d from, to;
    double shares[2];
    Vec3d slack; // how far along each axis it may stray from the line
    PartChoice parts;
    const bool *holdouts; // which of the scene's count; NULL for all
    // A visitor may lessen these two. An `end` below 0 ends the search.
    double radius;
    double end; // the share of the line that counts
} Probe;

typedef void (*TriangleVisitor)(const SetTriangle *triangle, Probe *probe, void *data);

// Visits every triangle that the probe may touch, and some others, in an order that depends on the
// pose and the probe alone.
void set_probe(const SetPose *pose, Probe *probe, TriangleVisitor visit, void *data);
