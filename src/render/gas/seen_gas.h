// One copy of a gas, as the stage's camera sees it in one layer.
#pragma once

#include "render/gas/deep_image.h"
#include "render/stage.h"

// What shines on it. For an engine's lighting it is white smoke under one lamp, whose side is the
// camera's, or its own fire with no lamp.
typedef enum {
    LAMP_SCENE,
    LAMP_RIGHT,
    LAMP_TOP,
    LAMP_BACK,
    LAMP_LEFT,
    LAMP_BOTTOM,
    LAMP_FRONT,
    LAMP_NONE
} GasLamp;

typedef struct {
    const Gas *gas;
    const Copy *copy;
    int show;
    GasLamp lamp;
} SeenGas;

static inline bool seen_gas_is_white(const SeenGas *seen) {
    return seen->lamp != LAMP_SCENE && seen->lamp != LAMP_NONE;
}

// The time of its own that the stage's slice shows.
double seen_gas_time(const Stage *stage, const SeenGas *seen);

// From its scene's space to eye space, at the moment 0, 1 or 2 of the stage's three.
mat4s seen_gas_to_eye(const Stage *stage, const SeenGas *seen, int moment);
mat4s seen_gas_from_eye(const Stage *stage, const SeenGas *seen);

// The way to the sun or the lamp, in its scene's space.
vec3s seen_gas_sun(const Stage *stage, const SeenGas *seen);

// Returns false if its box is wholly behind the camera.
bool seen_gas_extent(const Stage *stage, const SeenGas *seen, GasExtent *extent);

// Where the part of any box that is ahead of the camera is seen. The spacing is left 0.
GasExtent extent_of_box(const Stage *stage, mat4s to_eye, vec3s corner, vec3s size);

static inline vec2s canvas_pixel_of(const Stage *stage, vec3s eye) {
    return glms_vec2_add(view_to_pixel(stage_view(stage), eye), stage_picture_centre(stage));
}

// Of a matrix that scales all ways alike.
static inline float scale_of(mat4s matrix) {
    return glms_vec3_norm(glms_vec3(matrix.col[0]));
}
