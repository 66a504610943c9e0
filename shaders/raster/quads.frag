// The quad rasteriser's pixels. The second output is the blend's factor.

#include "raster/blend.glsl"

uniform int record_texels;

flat in ivec2 addresses; // of the first record, and past the last
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 factor;

Surface only_pixel(Surface s, int x) {
    return Surface(vec4(s.hidden[x]), vec4(s.near[x]), vec4(s.middle[x]), vec4(s.far[x]),
                   vec4(s.near_share[x]), vec4(s.middle_share[x]), vec4(s.slope_x[x]),
                   vec4(s.slope_y[x]), vec4(s.room[x]));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // The row of four is this one pixel four times, so the compiler keeps just one.
    int x = pixel.x % BLOCK_SIDE;
    Obstacles obstacles = obstacles_at(slots_at(pixel), pixel.y);
    obstacles.set = only_pixel(obstacles.set, x);
    for (int i = 0; i < MESH_LAYERS; i++) {
        obstacles.meshes[i] = only_pixel(obstacles.meshes[i], x);
        obstacles.mesh_light[i] = outerProduct(vec4(1), transpose(obstacles.mesh_light[i])[x]);
    }
    veil_obstacles(obstacles, gl_FragCoord.xxxx, gl_FragCoord.y);
    added = factor = vec4(0);
    int address = addresses.x;
    do {
        Record record = record_at(address);
        vec2 offset = gl_FragCoord.xy - record.centre;
        vec4 covered;
        added += transpose(
            blend_of(record, Offsets(offset.xxxx, offset.y), obstacles, vec4(1), covered))[0];
        factor = min(factor + covered.x, 1.0);
        address += record_texels;
    } while (WITH_GROUPS == 1 && address < addresses.y);
}
