// The quad rasteriser: one instance for each record, round its capsule. The first record of a
// group draws all of it, round the box that holds them.

#include "common/stage.glsl"

layout(binding = FETCH_RECORDS) uniform usamplerBuffer records;
uniform int record_texels;
uniform int record_count;

flat out ivec2 addresses;

vec4 head_at(int address) {
    return uintBitsToFloat(texelFetch(records, address + RECORD_HEAD));
}

vec2 half_axis_at(int address) {
    return record_texels > RECORD_SHAPE
               ? uintBitsToFloat(texelFetch(records, address + RECORD_SHAPE).xy)
               : vec2(0);
}

bool joins_last(int address) {
    return WITH_GROUPS == 1 && address > 0 && address < record_count * record_texels &&
           texelFetch(records, address + RECORD_HEAD).w ==
               texelFetch(records, address - record_texels + RECORD_HEAD).w;
}

// `side` is -1 or 1 on each axis.
vec2 corner_of_capsule(int address, vec2 side) {
    vec4 head = head_at(address);
    vec2 half_axis = half_axis_at(address);
    float reach = length(half_axis);
    vec2 heading = reach > 1e-6 ? half_axis / reach : vec2(1, 0);
    vec2 across = vec2(-heading.y, heading.x);

    // Kept near the canvas, as rasterisers lose precision on far corners.
    vec2 to_middle = stage.canvas_size / 2.0 - head.xy;
    vec2 middle = vec2(dot(to_middle, heading), dot(to_middle, across));
    vec2 corner = side * (vec2(reach, 0) + head.z * 1.002 + 0.01);
    corner = clamp(corner, middle - length(stage.canvas_size), middle + length(stage.canvas_size));
    return head.xy + heading * corner.x + across * corner.y;
}

void main() {
    int first = gl_InstanceID * record_texels;
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    bool drawn = head_at(first).z > 0.0 && !joins_last(first);
    vec2 furthest = vec2(-1e30);
    int address = first;
    do {
        vec4 head = head_at(address);
        furthest = max(furthest, head.xy * side + abs(half_axis_at(address)) + head.z + 0.01);
        address += record_texels;
    } while (drawn && joins_last(address));
    addresses = ivec2(first, address);
    vec2 pixel = address > first + record_texels
                     ? clamp(furthest * side, vec2(0), stage.canvas_size)
                     : corner_of_capsule(first, side);
    gl_Position = drawn ? vec4(pixel / stage.canvas_size * 2.0 - 1.0, 0, 1) : vec4(2, 2, 2, 1);
}
