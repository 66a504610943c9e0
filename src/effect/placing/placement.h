// Takes an effect's own space to another: it scales, turns and then moves.
#pragma once

#include "base/vector.h"

typedef struct {
    vec3s position;
    float scale; // above 0
    versors turn;
} Placement;

static const Placement IN_PLACE = {.scale = 1, .turn = {{0, 0, 0, 1}}};

static inline vec3s placement_apply(Placement placement, vec3s point) {
    return glms_vec3_muladds(glms_quat_rotatev(placement.turn, point), placement.scale,
                             placement.position);
}

static inline Placement placement_within(Placement outer, Placement inner) {
    return (Placement){placement_apply(outer, inner.position), outer.scale * inner.scale,
                       glms_quat_mul(outer.turn, inner.turn)};
}

// `placement`, as seen from the space of `other`.
static inline Placement placement_relative(Placement placement, Placement other) {
    Placement back = {.scale = 1 / other.scale, .turn = glms_quat_conjugate(other.turn)};
    placement.position = glms_vec3_sub(placement.position, other.position);
    return placement_within(back, placement);
}

static inline mat4s placement_matrix(Placement placement) {
    mat4s matrix = glms_scale_uni(glms_quat_mat4(placement.turn), placement.scale);
    matrix.col[3] = glms_vec4(placement.position, 1);
    return matrix;
}
