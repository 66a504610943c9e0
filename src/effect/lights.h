// The lights that elements throw onto `lit` particles and catching holdouts.
#pragma once

#include "effect/blobs.h"

// Shines with light / (1 + (distance / radius)^2).
typedef struct {
    vec3s position;
    float radius;
    vec3s light;
    vec3s half_axis; // it reaches a surface from the nearest point of this line
    mat3s spread;    // the covariance of the places that it shines from, besides that line
} FlashLight;

// How far from its position it shines from, as the root of the mean square.
static inline float flash_blur(const FlashLight *flash) {
    return sqrtf(fmaxf(glms_mat3_trace(flash->spread), 0));
}

// By a turn and a shift.
static inline FlashLight flash_moved(FlashLight flash, mat4s by) {
    mat3s turn = glms_mat4_pick3(by);
    flash.position = glms_mat4_mulv3(by, flash.position, 1);
    flash.half_axis = glms_mat3_mulv(turn, flash.half_axis);
    flash.spread = glms_mat3_mul(glms_mat3_mul(turn, flash.spread), glms_mat3_transpose(turn));
    return flash;
}

// Merges neighbouring FlashLights until no more than `most` are left. From afar they shine as
// before. What they give to any place changes continuously as they move, brighten, come and go.
void lights_merge(GArray *lights, guint most);

// Likewise appends no more than `most` FlashLights that shine as the Blobs do. `axes` are the
// world's in the blobs' space, so that turning that space changes nothing.
void lights_from_blobs(GArray *lights, const GArray *blobs, guint most, mat3s axes);
