// Where a ray meets the set. Slabs are thick, so the gas behind a wall is kept out of those that
// hold what is in front of it.

#include "common/stage.glsl"
#include "common/surface.glsl"

layout(binding = FETCH_SET) uniform samplerBuffer set_layer;
layout(binding = FETCH_SET_SLOTS) uniform isamplerBuffer set_slots;

const float NO_WALL = 1e30;
// In cells: how much nearer or further the pixels round a ray may meet its wall.
const float WALL_SLACK = 7.0;

// That of most of the pixel, in eye space.
float wall_depth(vec2 place) {
    ivec2 pixel = clamp(ivec2(place), ivec2(0), ivec2(stage.canvas_size) - 1);
    ivec2 block = pixel / BLOCK_SIDE;
    int slot = texelFetch(set_slots, block.y * (int(stage.canvas_size.x) / BLOCK_SIDE) + block.x).x;
    Surface set = surface_at(set_layer, layer_row(max(slot, 0), pixel.y) * SURFACE_TEXELS);
    vec4 own = vec4(equal(ivec4(pixel.x % BLOCK_SIDE), ivec4(0, 1, 2, 3)));
    vec4 most = mix(set.far, set.middle, greaterThan(set.near_share + set.middle_share, vec4(0.5)));
    most = mix(most, set.near, greaterThan(set.near_share, vec4(0.5)));
    float nearness = dot(mix(vec4(0), most, bvec4(own)), vec4(1));
    return slot >= 0 && dot(set.hidden, own) > 0.5 ? depth_at(nearness) : NO_WALL;
}
