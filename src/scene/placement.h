// Where and when an element stands in the scene. All its own fields are in its own space and time.
#pragma once

#include "base/vector.h"

typedef struct {
    vec3s position;
    versors turn;
    float scale;       // above 0
    double start;      // the scene's time when the element's is 0
    double time_scale; // the element's seconds in one of the scene's; above 0
} Placement;

// The placement of what has none.
static const Placement IN_PLACE = {.turn = {{0, 0, 0, 1}}, .scale = 1, .time_scale = 1};

static inline mat4s placement_matrix(const Placement *placement) {
    mat4s matrix = glms_scale_uni(glms_quat_mat4(placement->turn), placement->scale);
    matrix.col[3] = glms_vec4(placement->position, 1);
    return matrix;
}
