// A box whose edges lie along the axes.
#pragma once

#include <glib.h>

#include "effect/set/vec3d.h"

typedef struct {
    vec3s least, greatest;
} Box;

static const Box NO_BOX = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};

static inline Box box_union(Box a, Box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.least.raw[axis] = MIN(a.least.raw[axis], b.least.raw[axis]);
        a.greatest.raw[axis] = MAX(a.greatest.raw[axis], b.greatest.raw[axis]);
    }
    return a;
}

static inline Box box_with(Box box, vec3s point) {
    return box_union(box, (Box){point, point});
}

static inline bool box_holds(Box box, vec3s point) {
    return glms_vec3_eqv(glms_vec3_minv(glms_vec3_maxv(point, box.least), box.greatest), point);
}

// Round a mapped box, with room for rounding.
static inline Box box_mapped(Box box, const Affine *map) {
    Vec3d centre = d3_lerp(d3_from(box.least), d3_from(box.greatest), 0.5);
    Vec3d middle = affine_point(map, centre);
    Vec3d reach = affine_extent(map, d3_sub(d3_from(box.greatest), centre));
    reach = d3_along(reach, d3_add(reach, d3_abs(middle)), 2 * FLT_EPSILON);
    return (Box){d3_round(d3_sub(middle, reach)), d3_round(d3_add(middle, reach))};
}
