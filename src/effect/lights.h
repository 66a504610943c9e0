// The lights that elements throw onto `lit` particles and catching holdouts.
#pragma once

#include "effect/blobs.h"
#include "effect/light_aims.h"

// Shines with light / (1 + (distance / radius)^2).
typedef struct {
    vec3s position;
    float radius;
    vec3s light;
    vec3s half_axis;        // it reaches a surface from the nearest point of this line
    float blur;             // how far from that line it shines from, as the root of the mean square
    vec3s aims[LIGHT_AIMS]; // some of those places, as offsets
} FlashLight;

// By a turn and a shift.
static inline FlashLight flash_moved(FlashLight flash, mat4s by) {
    mat3s turn = glms_mat4_pick3(by);
    flash.position = glms_mat4_mulv3(by, flash.position, 1);
    flash.half_axis = glms_mat3_mulv(turn, flash.half_axis);
    for (int i = 0; i < LIGHT_AIMS; i++)
        flash.aims[i] = glms_mat3_mulv(turn, flash.aims[i]);
    return flash;
}

// Merges neighbouring FlashLights until no more than `most` are left. From afar they shine as
// before. What they give to any place changes continuously as they move, brighten, come and go.
void lights_merge(GArray *lights, guint most);

// Likewise appends no more than `most` FlashLights that shine as the Blobs do. `axes` are the
// world's in the blobs' space, so that turning that space changes nothing.
void lights_from_blobs(GArray *lights, const GArray *blobs, guint most, mat3s axes);
