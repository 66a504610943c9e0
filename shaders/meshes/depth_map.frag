// One sample of a depth map (render/meshes/depth_map.h), as holdout.frag gives one of a holdout.

#define SHOW SHOW_LIGHT
#include "meshes/details.glsl"
#include "meshes/packed_light.glsl"

layout(binding = FETCH_INPUT) uniform samplerBuffer texels;
uniform ivec2 size;
uniform vec2 origin, texel_size;
uniform vec2 depth_rule; // its factor and its offset
layout(location = 0) out uvec2 packed_light;

void main() {
    ivec2 place = clamp(ivec2(origin + floor(gl_FragCoord.xy) / texel_size), ivec2(0), size - 1);
    vec4 texel = texelFetch(texels, place.y * size.x + place.x);
    if (texel.x < -1e38)
        discard;
    gl_FragDepth = (texel.x - depth_rule.y) / depth_rule.x;
    packed_light = NO_MESH;
    details = vec4(texel.yz / depth_rule.x, texel.w, 0);
}
