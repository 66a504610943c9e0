// The quad rasteriser's pixels. The second output is the blend's factor.

#include "raster/blend.glsl"

layout(binding = FETCH_BLOCKS) uniform isamplerBuffer blocks;

flat in int address;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 factor;

MeshLayer only_pixel(MeshLayer layer, int x) {
    mat4 color = layer.color;
    Surface surface = layer.surface;
    return MeshLayer(
        outerProduct(vec4(1), vec4(color[0][x], color[1][x], color[2][x], color[3][x])),
        Surface(vec4(surface.nearness[x]), vec4(surface.order[x]), vec4(surface.hidden[x])));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), block = pixel / BLOCK_SIDE;
    int flags = texelFetch(blocks, block.y * (canvas_width / BLOCK_SIDE) + block.x).x;
    int first = block.x * BLOCK_SIDE;
    Solid solid = solid_at(ivec2(first, pixel.y), (flags & BLOCK_SOLID) != 0);
    Record record = record_at(address);
    vec2 offset = gl_FragCoord.xy - record.centre;
    // The row of four is this one pixel four times, so the compiler keeps just one.
    solid.all = only_pixel(solid.all, pixel.x - first);
    solid.glass = only_pixel(solid.glass, pixel.x - first);
    vec4 covered;
    added = transpose(blend_of(record, Offsets(offset.xxxx, offset.y), solid, vec4(1), covered))[0];
    factor = covered.xxxx;
}
