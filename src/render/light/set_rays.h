// Casts four rays at a time against the set, from eye space. Shadows take so many rays that
// effect/set's exact queries would be too slow.
#pragma once

#include "effect/set/set_pose.h"
#include "render/scan/lanes.h"

typedef struct SetRays SetRays;

// The pose must outlive it.
SetRays *set_rays_new(const SetPose *pose, mat4s world_to_eye);
void set_rays_free(SetRays *rays);

// Each live lane runs from `from` to from + end * way.
typedef struct {
    Triple from, way;
    Floats end;
    Flags live;
} Rays;

typedef enum { HOLDOUTS_ALL, HOLDOUTS_THAT_CATCH, HOLDOUTS_THAT_SHADE } HoldoutSort;

// Which of them meet anything.
Flags set_rays_blocked(const SetRays *set, const Rays *rays, HoldoutSort sort);

typedef struct {
    Flags found;
    Floats end;
    TriangleId ids[LANES];
    vec3s weights[LANES];
} RayHits;

// The first surface that each meets.
RayHits set_rays_cast(const SetRays *set, const Rays *rays, HoldoutSort sort);

// 1 long, in eye space, and on either side.
vec3s set_rays_flat_normal(const SetRays *set, TriangleId id);

// Both are 1 long and in eye space, and lie on one side of the triangle.
typedef struct {
    vec3s flat, smooth;
} Normals;

Normals set_rays_normals(const SetRays *set, TriangleId id, vec3s weights);
