// The set as the sun sees it: a shadow map. Each sample keeps the plane that it met, and not only
// its depth, so a wide filter needs no bias that would let light through a thin sheet.
// shaders/light/set_shade.glsl reads the same maps.
#pragma once

#include "effect/set/set_pose.h"
#include "render/scan/lanes.h"
#include "shaders/shared.h"

// Sun space has the camera at its origin, and its third axis points away from the sun.
typedef struct SunView {
    const SetPose *pose;
    const bool *holdouts; // those that shade
    Affine from_world;
    mat4s from_eye;
} SunView;

SunView sun_view_of(const SetPose *pose, const bool *holdouts, mat4s world_to_eye, vec3s to_sun);

typedef struct {
    Floats depths;
    Flags slopes; // 16 bits for each of the two axes, in SUN_SLOPE_STEPS
} SunTexel;

// A place in sun space is at place * per_texel + shift, where the first texel's centre is 0.
typedef struct {
    vec2s shift;
    float per_texel;
    int columns, rows;
    SunTexel *texels;
} SunMap;

// A map of a box in sun space, as yet without texels. One texel lies on `anchor` however the box
// changes, so that edges do not crawl.
SunMap sun_map_over(Box box, Vec3d anchor, float texel);

static inline size_t sun_map_texels(const SunMap *map) {
    return (size_t)map->columns * (size_t)map->rows;
}

// Fills maps for places that are no further from the sun than `deepest`.
void sun_maps_draw(const SunView *view, const SunMap *maps, int count, float deepest);

// The planes of a texel's samples, as a place in sun space lies to them.
typedef struct {
    Triple normals; // on the sun's side
    Floats behind;  // how far the place is behind each
} SunPlanes;

SHARED SunPlanes sun_planes_at(const SunMap *map, int column, int row, vec3s place) {
    const SunTexel *texel = &map->texels[row * map->columns + column];
    Floats x = __builtin_convertvector(texel->slopes >> 16, Floats) * (1.0F / SUN_SLOPE_STEPS);
    Floats y = (__builtin_convertvector(texel->slopes & 0xffff, Floats) - 0x8000) *
               (1.0F / SUN_SLOPE_STEPS);
    float size = 1 / map->per_texel;
    Floats right = place.x + (map->shift.x - (float)column - (Floats){SUN_SAMPLES_X}) * size;
    Floats up = place.y + (map->shift.y - (float)row - (Floats){SUN_SAMPLES_Y}) * size;
    Floats facing = 1 / square_root(1 + x * x + y * y);
    return (SunPlanes){{x * facing, y * facing, -facing},
                       (place.z - texel->depths - x * right - y * up) * facing};
}
