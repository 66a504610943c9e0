// Reads the deep image of a tier's gases (render/gas/deep_image.h).

#include "common/stage.glsl"
#include "common/surface.glsl"
#include "gas/layouts.h"

#if WITH_GAS
UNIFORMS(UNIFORM_DEEP, DeepBlock, deep);
layout(binding = FETCH_DEEP_LIGHT) uniform sampler2DArray deep_light;
layout(binding = FETCH_DEEP_MOMENTS) uniform sampler2DArray deep_moments;

// The gas in front of something: what it adds, and how much of that thing it lets through.
struct Veil {
    vec4 light;
    float clear;
};

vec3 in_deep_image(vec2 pixel, float slab) {
    return vec3(pixel * deep.to_texture.xy + deep.to_texture.zw, slab);
}

// A hole covers, and has no alpha.
float coverage_after(vec3 place, vec4 light) {
    return WITH_HOLES == 1 ? textureLod(deep_moments, place, 0.0).w : light.a;
}

Veil whole_veil(vec2 pixel) {
    vec3 place = in_deep_image(pixel, float(MOST_SLABS));
    vec4 light = textureLod(deep_light, place, 0.0);
    return Veil(light, max(1.0 - coverage_after(place, light), 0.0));
}

// Unlike mix(), it leaves no rounding error of `a` in a faint `b`, which the layers that divide by
// their weight would magnify.
#define BLENDED(a, b, share) ((a) * (1.0 - (share)) + (b) * (share))

// A slab's gas is taken to lie evenly over the depths that have its mean and its variance.
Veil veil_before(vec2 pixel, float nearness) {
    float depth = depth_at(nearness), number = 0.0;
    vec2 slab = deep.slabs[0].xy;
    for (int i = 1; i < MOST_SLABS; i++) {
        bool is_reached = depth >= deep.slabs[i].x;
        slab = is_reached ? deep.slabs[i].xy : slab;
        number = is_reached ? float(i) : number;
    }
    vec3 place = in_deep_image(pixel, number), earlier = place - vec3(0, 0, 1);
    vec4 moments = textureLod(deep_moments, place, 0.0);
    vec2 means = moments.xy / max(moments.z, 1e-7);
    float spread = sqrt(12.0 * max(means.y - means.x * means.x, 1e-4));
    // Gas that lies against a surface is all in front of it.
    float first = means.x - 0.5 * spread, last = means.x + 0.42 * spread;
    float share = clamp((min((depth - slab.x) * slab.y, 9.0) - first) / (last - first), 0.0, 1.0);

    vec4 before = textureLod(deep_light, earlier, 0.0);
    float has_earlier = min(number, 1.0);
    float coverage = mix(has_earlier * coverage_after(earlier, before), moments.w, share);
    return Veil(BLENDED(has_earlier * before, textureLod(deep_light, place, 0.0), share),
                max(1.0 - coverage, 0.0));
}

// For four pixels in a row. `light` has a column for each channel.
struct Veils {
    mat4 light;
    vec4 clear;
};

Veils as_row(Veil a, Veil b, Veil c, Veil d) {
    return Veils(transpose(mat4(a.light, b.light, c.light, d.light)),
                 vec4(a.clear, b.clear, c.clear, d.clear));
}

Veils whole_veils(vec4 x, float y) {
    return as_row(whole_veil(vec2(x[0], y)), whole_veil(vec2(x[1], y)), whole_veil(vec2(x[2], y)),
                  whole_veil(vec2(x[3], y)));
}

Veils veils_before(vec4 x, float y, vec4 nearness) {
    return as_row(veil_before(vec2(x[0], y), nearness[0]), veil_before(vec2(x[1], y), nearness[1]),
                  veil_before(vec2(x[2], y), nearness[2]), veil_before(vec2(x[3], y), nearness[3]));
}

mat4 each_times(mat4 light, vec4 gain) {
    return matrixCompMult(light, mat4(gain, gain, gain, gain));
}

Veils blended_veils(Veils a, Veils b, vec4 share) {
    return Veils(each_times(a.light, 1.0 - share) + each_times(b.light, share),
                 mix(a.clear, b.clear, share));
}

// The mean over a pixel's near and far surfaces.
Veils veils_before(vec4 x, float y, Surface surface) {
    return blended_veils(veils_before(x, y, surface.far), veils_before(x, y, surface.near),
                         surface.near_share + 0.5 * surface.middle_share);
}

// A layer of meshes as it shows through the gas, with the gas that is in front of it.
mat4 veiled(mat4 light, vec4 hidden, Veils veils) {
    return each_times(light, veils.clear) + each_times(veils.light, hidden);
}
#endif
