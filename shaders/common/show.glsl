// How an element's light enters the layer that is being drawn.

#include "common/stage.glsl"

// How much premultiplied light and coverage count where a layer takes a mean.
float weight_of(vec4 color) {
    return color.a > 0.0 ? color.a : min(color.r + color.g + color.b, 1.0);
}

// Negative coverage hides what is behind it and adds no alpha. For the depth layer, green over blue
// is the depth, and blue how much it counts.
vec4 shown_as(int show, vec4 color, float depth) {
    color = min(color, 1e18); // so that sums stay finite
    float weight = weight_of(color);
    return show == SHOW_LIGHT  ? color
           : show == SHOW_HOLE ? vec4(0, 0, 0, -color.a)
                               : vec4(0, weight * depth, weight, color.a);
}

// The depth layer sums what covers and what only glows apart: each times its depth, and alone.
vec4 as_depth_sums(float coverage, float weight, float depth) {
    float glow = coverage > 0.0 ? 0.0 : weight;
    return vec4(coverage * depth, glow * depth, glow, coverage);
}

// The layers of motion and normals sum a vector, right and up, times how much it counts, and that
// alone. Each part is raised by 1, as blending takes light to be positive.
vec4 as_vector_sums(float coverage, float weight, vec2 vector) {
    return vec4(weight * (clamp(vector, -1.0, 1.0) + 1.0), weight, coverage);
}

vec4 as_motion_sums(float coverage, float weight, vec2 pixels) {
    return as_vector_sums(coverage, weight, pixels / float(MOST_MOTION));
}

// How the picture of a point moves, right and up.
vec2 pixel_motion(vec3 eye, vec3 velocity) {
    float approach = stage.orthographic ? 0.0 : velocity.z / max(-eye.z, stage.near);
    return (velocity.xy + eye.xy * approach) * pixels_per_unit_at(eye);
}
