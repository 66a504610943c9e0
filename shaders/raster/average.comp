// Adds the canvas, which holds one slice of the shutter's time, to the sum of those before it.

#include "common/light_rows.glsl"

layout(binding = FETCH_BLOCKS) uniform isamplerBuffer blocks;
layout(binding = FETCH_CANVAS) uniform samplerBuffer canvas;
layout(binding = FETCH_INPUT) uniform samplerBuffer old_sums;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Sums {
    vec4 sums[];
};

uniform int top_row;
uniform bool is_first;
uniform float weight;

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(BLOCK_SIDE, 1) + ivec2(0, top_row);
    if (first.x >= canvas_width)
        return;
    int flags = texelFetch(blocks, (first.y / BLOCK_SIDE * canvas_width + first.x) / BLOCK_SIDE).x;
    mat4 row = fetch_canvas_row(canvas, first, (flags & BLOCK_LIT) != 0) * weight +
               (is_first ? mat4(0) : fetch_row(old_sums, row_address(first)));
    STORE_ROW(sums, first, row)
}
