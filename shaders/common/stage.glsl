// The camera and the lights while the shutter is open, for the element being drawn. render/stage.c
// fills this in. Pixels count from the canvas's top left corner. A `moment` runs from 0 as the
// shutter opens to 1 as it closes.

#include "common/rotation.glsl"

layout(std140, binding = UNIFORM_STAGE) uniform Stage {
    mat4 to_eye[3];      // from the element's space, at the moments 0, 0.5 and 1
    vec4 turn;           // the middle one's rotation
    vec3 scales;         // what each does to widths
    float camera_travel; // while the shutter is open
    vec2 canvas_size;
    vec2 picture_centre;
    float pixels_per_unit; // at depth 1, or everywhere if orthographic
    float near;
    float focus_distance;
    float aperture;
    vec2 shutter; // when it opens and closes, in the element's seconds from the frame's time
    vec2 shutter_from_zero; // the same for what is born at the scene's time 0,
    float age_from_zero;    // and how old that is
    float camera_turn;      // radians, while the shutter is open
    bool orthographic;
    int flash_count;
    vec4 sun_direction;
    vec4 sun_color;
    vec4 ambient;
    vec4 flash_places[MOST_LIGHTS]; // w is the radius
    vec4 flash_axes[MOST_LIGHTS];
    vec4 flash_colors[MOST_LIGHTS];
}
stage;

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
