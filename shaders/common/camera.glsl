// The camera's motion, its lens and the edges of its view.

#include "common/stage.glsl"

// Where the lights and the meshes are.
vec3 to_middle_eye(vec3 place) {
    return (stage.to_eye[1] * vec4(place, 1)).xyz;
}

// Of a point (w = 1) or a direction (w = 0).
vec3 to_eye(vec4 given, float moment) {
    vec3 eye = (stage.to_eye[1] * given).xyz;
    if (CAMERA_BLURS)
        eye = through_three((stage.to_eye[0] * given).xyz, eye, (stage.to_eye[2] * given).xyz,
                            moment);
    return eye;
}

vec3 to_eye(vec3 place, float moment) {
    return to_eye(vec4(place, 1), moment);
}

// From a width in the element's space to one in eye space.
float scale_at(float moment) {
    return CAMERA_BLURS
               ? through_three(stage.scales.xxx, stage.scales.yyy, stage.scales.zzz, moment).x
               : stage.scales.y;
}

// The radius of the circle of confusion, in eye units and in pixels.
float confusion_at(vec3 eye) {
    return DEFOCUS ? 0.5 * stage.aperture * abs(-eye.z / stage.focus_distance - 1.0) : 0.0;
}

float defocus_at(vec3 eye) {
    return confusion_at(eye) * pixels_per_unit_at(eye);
}

// How far a ball lies outside each of the four sides of what the canvas shows, if that were
// `widening` times as wide. It is linear along any line.
vec4 outside_view(vec3 eye, float radius, float widening) {
    vec2 slope = (stage.canvas_size / 2.0 + 6.0) * widening / stage.pixels_per_unit;
    vec2 edge = stage.orthographic ? slope + radius : slope * (radius - eye.z) + radius;
    return vec4(eye.xy, -eye.xy) - edge.xyxy;
}

// Whether a ball stays out of sight on its way through three points. `depth_radius` is its radius
// along the view axis.
bool passes_unseen(mat3 eyes, float radius, float depth_radius, float widening) {
    float bend = length(eyes[0] + eyes[2] - 2.0 * eyes[1]);
    radius += bend + max(confusion_at(eyes[0]), confusion_at(eyes[2]));
    vec4 outside =
        min(outside_view(eyes[0], radius, widening), outside_view(eyes[2], radius, widening));
    return any(greaterThan(outside, vec4(0))) ||
           depth_radius + bend - min(eyes[0].z, eyes[2].z) <= stage.near;
}
