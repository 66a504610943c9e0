// Takes one sample of the meshes into their running mean, in the blocks that they touch.
// Stores are the cost here, and inside a flat surface the mean does not change and needs none.
//
// Where all meshes share one depth buffer, it says which pixels are new and how near they are.
// Otherwise (WIPES) the targets say so, and are wiped for the next sample.

#include "common/surface.glsl"
#include "meshes/packed_light.glsl"

layout(binding = FETCH_JOBS) uniform isamplerBuffer corners; // x | y << 16
layout(binding = FETCH_SOLID) uniform samplerBuffer old_means;
layout(binding = FETCH_SURFACE) uniform samplerBuffer old_surfaces;
layout(binding = FETCH_EXTRA) uniform sampler2D depth_target;
layout(binding = FETCH_INPUT) uniform usampler2D packed_target;
layout(binding = 0, rgba32f) uniform image2D light_target;
layout(binding = 1, rgba32f) uniform image2D surface_target;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Means {
    vec4 means[];
};
layout(std430, binding = STORE_EXTRA) writeonly buffer Surfaces {
    vec4 surfaces[];
};
layout(std430, binding = STORE_THIRD) writeonly buffer Copies {
    vec4 copies[];
};

uniform int block_count;
uniform float weight;            // 1 over the samples so far
uniform vec3 surface_from_depth; // nearness is x * depth + y, and z is the order

vec4 take_light(ivec2 pixel) {
    if (WIPES == 0)
        return unpack_light(texelFetch(packed_target, pixel, 0).xy);
    vec4 light = imageLoad(light_target, pixel);
    if (light != vec4(0))
        imageStore(light_target, pixel, vec4(0));
    return light;
}

vec4 take_surface(ivec2 pixel) {
    vec4 surface = imageLoad(surface_target, pixel);
    if (surface != vec4(0))
        imageStore(surface_target, pixel, vec4(0));
    return surface;
}

vec4 depth_at(ivec2 pixel) {
    return WIPES == 1 ? vec4(1) : texelFetch(depth_target, pixel, 0);
}

void gather_light(ivec2 first, vec4 depths) {
    mat4 light = HAS_LIGHT == 1 ? ROW_OF(take_light, first) : mat4(0);
    for (int channel = 0; channel < 4; channel++)
        light[channel] = mix(vec4(0), light[channel], greaterThan(depths, vec4(0)));
    light[3] *= CANVAS_COVERAGE;
    int at = row_address(first);
    mat4 old = FIRST == 1 || HAS_LIGHT == 0 ? light : fetch_row(old_means, at);
    mat4 mean = old + (light - old) * weight;
    if (FIRST == 1 || (HAS_LIGHT == 1 && light != old))
        STORE_ROW(means, first, mean)
    if (COPIES_LIGHT == 1)
        STORE_ROW(copies, first, mean)
}

Surface surface_drawn(ivec2 first, vec4 depths) {
#if WIPES
    mat4 pixels = ROW_OF(take_surface, first);
    bvec4 found = greaterThan(pixels[2], vec4(0));
    return Surface(pixels[0], mix(vec4(NO_ORDER), pixels[1], found), pixels[3]);
#else
    bvec4 found = greaterThan(depths, vec4(0));
    return Surface(surface_from_depth.x * depths + surface_from_depth.y,
                   mix(vec4(NO_ORDER), surface_from_depth.zzzz, found), vec4(found));
#endif
}

void gather_surface(Surface drawn, ivec2 first) {
    Surface old = FIRST == 1 ? drawn : surface_at(old_surfaces, first);
    // By more than a slanted surface changes from sample to sample.
    bvec4 nearer = is_in_front(drawn.nearness - abs(drawn.nearness) / 256.0, drawn.order, old);
    int at = surface_address(first);
    if (FIRST == 1 || any(nearer)) {
        surfaces[at] = mix(old.nearness, drawn.nearness, nearer);
        surfaces[at + 1] = mix(old.order, drawn.order, nearer);
    }
    if (FIRST == 1 || drawn.hidden != old.hidden)
        surfaces[at + 2] = old.hidden + (drawn.hidden - old.hidden) * weight;
}

void main() {
    int number = invocation_number();
    if (number / BLOCK_SIDE >= block_count)
        return;
    int corner = texelFetch(corners, number / BLOCK_SIDE).x;
    ivec2 first = ivec2(corner & 0xffff, (corner >> 16) + number % BLOCK_SIDE);
    vec4 depths = ROW_OF(depth_at, first)[0];
    gather_light(first, depths);
#if SURFACES
    gather_surface(surface_drawn(first, depths), first);
#endif
}
