// The camera and the lights while the shutter is open, for the element being drawn. render/stage.c
// fills this in. Pixels count from the canvas's top left corner. A `moment` runs from 0 as the
// shutter opens to 1 as it closes.

#include "common/bindings.glsl"
#include "common/rotation.glsl"
#include "common/stage_layout.h"

UNIFORMS(UNIFORM_STAGE, StageBlock, stage);

float pixels_per_unit_at(vec3 eye) {
    return stage.pixels_per_unit / (stage.orthographic ? 1.0 : max(-eye.z, stage.near));
}

vec2 to_pixel(vec3 eye) {
    return stage.picture_centre + vec2(eye.x, -eye.y) * pixels_per_unit_at(eye);
}

// Grows towards the camera, and is linear across the picture of any plane.
float nearness_of(vec3 eye) {
    return stage.orthographic ? eye.z : 1.0 / max(-eye.z, stage.near);
}

float depth_at(float nearness) {
    return stage.orthographic ? -nearness : 1.0 / max(nearness, 1e-18);
}

vec3 eye_at(vec2 pixel, float nearness) {
    vec3 on_axis = vec3(0, 0, -depth_at(nearness));
    return on_axis +
           vec3((pixel - stage.picture_centre) * vec2(1, -1) / pixels_per_unit_at(on_axis), 0);
}

vec3 towards_camera(vec3 eye) {
    return stage.orthographic ? vec3(0, 0, 1) : -unit_or_zero(eye);
}
