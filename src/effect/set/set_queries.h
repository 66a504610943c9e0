// Rays, nearest points and boxes against the set, as a pose begins. Both sides of a triangle count.
// `holdouts` says which of the scene's take part, or is NULL for all.
#pragma once

#include "effect/set/set_pose.h"

typedef struct {
    TriangleId id;
    vec3s weights; // of the triangle's corners
    vec3s position;
    vec3s normal; // 1 long, on the side of the point that asks
    vec3s travel; // of that place, by the pose's end
    float distance;
} SetHit;

// The first surface on the way from one point to another.
bool set_cast(const SetPose *pose, const bool *holdouts, vec3s from, vec3s to, SetHit *hit);

// The nearest surface within `reach`, which may be INFINITY.
bool set_nearest(const SetPose *pose, const bool *holdouts, vec3s point, float reach, SetHit *hit);

// Visits every triangle that touches a box, and some near it.
void set_each_triangle(const SetPose *pose, const bool *holdouts, Box box, TriangleVisitor visit,
                       void *data);
