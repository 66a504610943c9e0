// Lays the finished layers of meshes over the canvas, a row of a block an invocation.

#include "common/light_rows.glsl"
#include "common/surface.glsl"

layout(binding = FETCH_JOBS) uniform isamplerBuffer corners;
layout(binding = FETCH_BLOCKS) uniform isamplerBuffer blocks;
layout(binding = FETCH_CANVAS) uniform samplerBuffer old_canvas;
layout(binding = FETCH_MESH_LAYERS) uniform samplerBuffer layers[MOST_MESH_LAYERS];
layout(std430, binding = STORE_OUTPUT) writeonly buffer Canvas {
    vec4 canvas[];
};

uniform int slot_count;
uniform int row_texels;
uniform ivec2 band; // see Band in render/canvas.h

void main() {
    int row = invocation_number();
    int corner = texelFetch(corners, min(row / BLOCK_SIDE, slot_count - 1)).x;
    ivec2 first = ivec2(corner & 0xffff, (corner >> 16) + row % BLOCK_SIDE),
          block = first / BLOCK_SIDE;
    if (row >= slot_count * BLOCK_SIDE || block.y < band.x || block.y >= band.y)
        return;
    mat4 light = mat4(0);
    vec4 open = vec4(1);
    for (int i = 0; i < MESH_LAYERS; i++) {
        light += layer_light_at(layers[i], row * row_texels);
        open -= texelFetch(layers[i], row * row_texels + LAYER_LIGHT_TEXELS);
    }
    int flags = texelFetch(blocks, block.y * (canvas_width / BLOCK_SIDE) + block.x).x;
    mat4 behind = fetch_canvas_row(old_canvas, first, (flags & BLOCK_LIT) != 0);
    for (int channel = 0; channel < 4; channel++)
        light[channel] += behind[channel] * max(open, 0.0);
    STORE_ROW(canvas, first, light)
}
