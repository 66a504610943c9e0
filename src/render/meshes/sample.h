// One of the instants, places in the pixel and places on the lens at which meshes and holdouts are
// drawn. Smooth edges, motion blur and defocus come from averaging such samples.
#pragma once

#include "render/stage.h"

// The counts are the powers of two up to the most. A tile is a square of pixels that share one.
enum { SAMPLE_COUNTS = 7, MOST_SAMPLES = 1 << (SAMPLE_COUNTS - 1), TILE_SIDE = 64 };

// Nearness is factor * depth + offset. Depths lie where floats are finest, and have no far end.
typedef struct {
    float factor, offset;
    float of_nothing; // 0 if depths grow towards the camera, else 1
} DepthRule;

DepthRule depth_rule(const Stage *stage);

// The radians that the camera turns while the shutter is open, plus the share by which it zooms.
float camera_swing(const Stage *stage);

typedef struct {
    int index, count;
    float moment;
    View view;
    vec2s jitter;  // the pixels by which it moves the picture
    mat4s to_clip; // from the eye space of the stage's middle view
    vec4s viewer;  // in that space: the eye as a point, or a direction if orthographic
} Sample;

// Enough for smooth edges, and for `smear` pixels of blur.
int samples_for(const Stage *stage, float smear);

// All but the last come in the order of their moments.
Sample sample_choose(const Stage *stage, int index, int count);
