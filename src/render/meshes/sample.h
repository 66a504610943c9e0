// One of the instants, places in the pixel and places on the lens at which meshes are drawn.
#pragma once

#include "render/stage.h"

typedef struct {
    mat4s to_eye, to_clip;
    vec4s viewer;              // the eye as a point, or a direction if orthographic
    vec2s nearness_from_depth; // a factor and an offset
    float time;                // from the frame's own
} Sample;

// `count` is a power of two.
Sample sample_choose(const Stage *stage, int index, int count);
