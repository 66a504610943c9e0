// Vectors in double precision, for geometry whose answers must hold far from the origin.
#pragma once

#include <math.h>

#include "base/vector.h"

typedef struct {
    double x, y, z;
} Vec3d;

static inline Vec3d d3_from(vec3s v) {
    return (Vec3d){v.x, v.y, v.z};
}

static inline vec3s d3_round(Vec3d v) {
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

static inline Vec3d d3_add(Vec3d a, Vec3d b) {
    return (Vec3d){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3d d3_sub(Vec3d a, Vec3d b) {
    return (Vec3d){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3d d3_scale(Vec3d v, double factor) {
    return (Vec3d){v.x * factor, v.y * factor, v.z * factor};
}

// from + way * amount
static inline Vec3d d3_along(Vec3d from, Vec3d way, double amount) {
    return d3_add(from, d3_scale(way, amount));
}

static inline Vec3d d3_lerp(Vec3d from, Vec3d to, double share) {
    return d3_along(from, d3_sub(to, from), share);
}

static inline Vec3d d3_abs(Vec3d v) {
    return (Vec3d){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double d3_dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3d d3_cross(Vec3d a, Vec3d b) {
    return (Vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double d3_length(Vec3d v) {
    return sqrt(d3_dot(v, v));
}

// Zero stays zero.
static inline Vec3d d3_unit(Vec3d v) {
    double length = d3_length(v);
    return length > 0 ? d3_scale(v, 1 / length) : v;
}

// A linear map and then a shift.
typedef struct {
    Vec3d columns[3], shift;
} Affine;

static inline Affine affine_from(mat4s matrix) {
    return (Affine){{d3_from(glms_vec3(matrix.col[0])), d3_from(glms_vec3(matrix.col[1])),
                     d3_from(glms_vec3(matrix.col[2]))},
                    d3_from(glms_vec3(matrix.col[3]))};
}

static inline Vec3d affine_vector(const Affine *map, Vec3d v) {
    return d3_along(d3_along(d3_scale(map->columns[0], v.x), map->columns[1], v.y), map->columns[2],
                    v.z);
}

static inline Vec3d affine_point(const Affine *map, Vec3d point) {
    return d3_add(affine_vector(map, point), map->shift);
}

// Half the edges of the box round a mapped box.
static inline Vec3d affine_extent(const Affine *map, Vec3d extent) {
    return d3_along(
        d3_along(d3_scale(d3_abs(map->columns[0]), extent.x), d3_abs(map->columns[1]), extent.y),
        d3_abs(map->columns[2]), extent.z);
}

static inline double affine_determinant(const Affine *map) {
    return d3_dot(map->columns[0], d3_cross(map->columns[1], map->columns[2]));
}

// The determinant must not be 0.
static inline Affine affine_inverse(const Affine *map) {
    const Vec3d *columns = map->columns;
    double factor = 1 / affine_determinant(map);
    Vec3d x = d3_scale(d3_cross(columns[1], columns[2]), factor);
    Vec3d y = d3_scale(d3_cross(columns[2], columns[0]), factor);
    Vec3d z = d3_scale(d3_cross(columns[0], columns[1]), factor);
    Affine inverse = {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}, {0, 0, 0}};
    inverse.shift = d3_scale(affine_vector(&inverse, map->shift), -1);
    return inverse;
}
