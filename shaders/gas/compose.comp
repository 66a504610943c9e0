// Lays a tier's gases over the canvas, among its meshes and the set: a row of a block an
// invocation.

#include "raster/obstacles.glsl"

// A block's corner (x | y << 16), with its BLOCK_ flags in the bits that a corner leaves free.
layout(binding = FETCH_JOBS) uniform isamplerBuffer jobs;
layout(binding = FETCH_CANVAS) uniform samplerBuffer old_canvas;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Canvas {
    vec4 canvas[];
};
uniform int job_count;

void main() {
    int row = invocation_number();
    int job = texelFetch(jobs, min(row / BLOCK_SIDE, job_count - 1)).x;
    ivec2 first = ivec2(job & 0xffff & -BLOCK_SIDE, (job >> 16) + row % BLOCK_SIDE);
    vec4 x = float(first.x) + vec4(0.5, 1.5, 2.5, 3.5);
    float y = float(first.y) + 0.5;
    ivec2 slots = slots_at(first);
    Obstacles obstacles = obstacles_at(slots, first.y);
    mat4 behind = fetch_canvas_row(old_canvas, first, (job & BLOCK_LIT) != 0), light = mat4(0);
    vec4 open = vec4(1);
    for (int i = 0; i < MESH_LAYERS; i++) {
        behind -= obstacles.mesh_light[i];
        open -= obstacles.meshes[i].hidden;
    }
    veil_obstacles(obstacles, x, y);
    for (int i = 0; i < MESH_LAYERS; i++)
        light += obstacles.mesh_light[i];

    Veils veils = whole_veils(x, y);
#if WITH_SET
    veils = blended_veils(veils, obstacles.set_veils, obstacles.set.hidden);
#endif
    light += veiled(behind, max(open, 0.0), veils);
    if (row < job_count * BLOCK_SIDE)
        STORE_ROW(canvas, first, light)
}
