// The quad rasteriser: one instance for each record, round its capsule.

#include "common/stage.glsl"

layout(binding = FETCH_RECORDS) uniform usamplerBuffer records;
uniform int record_texels;

flat out int address;

void main() {
    address = gl_InstanceID * record_texels;
    vec4 head = uintBitsToFloat(texelFetch(records, address));
    vec2 half_axis =
        record_texels > DOT_TEXELS ? uintBitsToFloat(texelFetch(records, address + 2).xy) : vec2(0);
    float reach = length(half_axis);
    vec2 heading = reach > 1e-6 ? half_axis / reach : vec2(1, 0);
    vec2 across = vec2(-heading.y, heading.x);

    // Kept near the canvas, as rasterisers lose precision on far corners.
    vec2 to_middle = stage.canvas_size / 2.0 - head.xy;
    vec2 middle = vec2(dot(to_middle, heading), dot(to_middle, across));
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) *
                  (vec2(reach, 0) + head.z * 1.002 + 0.01);
    corner = clamp(corner, middle - length(stage.canvas_size), middle + length(stage.canvas_size));
    vec2 pixel = head.xy + heading * corner.x + across * corner.y;
    gl_Position =
        head.z > 0.0 ? vec4(pixel / stage.canvas_size * 2.0 - 1.0, 0, 1) : vec4(2, 2, 2, 1);
}
