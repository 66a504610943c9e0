// Moves light between the canvas and the texture that the quad rasteriser blends into.

#include "common/light_rows.glsl"

layout(binding = FETCH_BLOCKS) uniform isamplerBuffer blocks;
layout(binding = FETCH_CANVAS) uniform samplerBuffer old_canvas;
layout(binding = 0, rgba32f) uniform image2D target;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Canvas {
    vec4 canvas[];
};

uniform int top_row;

vec4 target_at(ivec2 pixel) {
    return imageLoad(target, pixel);
}

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(BLOCK_SIDE, 1) + ivec2(0, top_row);
    if (first.x >= canvas_width)
        return;
#if TO_CANVAS
    mat4 row = ROW_OF(target_at, first);
    STORE_ROW(canvas, first, row)
#else
    int flags = texelFetch(blocks, (first.y / BLOCK_SIDE * canvas_width + first.x) / BLOCK_SIDE).x;
    mat4 pixels = transpose(fetch_canvas_row(old_canvas, first, (flags & BLOCK_LIT) != 0));
    for (int x = 0; x < BLOCK_SIDE; x++)
        imageStore(target, first + ivec2(x, 0), pixels[x]);
#endif
}
