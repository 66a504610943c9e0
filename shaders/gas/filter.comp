// Turns the marched rays into the deep image: each texel is their mean over its own area, along its
// motion and over its circle of confusion. It always takes in a square of four rays, as their steps
// are staggered, and one alone would show that as a mesh.

#include "common/random.glsl"
#include "gas/tiles.glsl"

layout(binding = FETCH_DEEP_LIGHT) uniform sampler2DArray marched_light;
layout(binding = FETCH_DEEP_MOMENTS) uniform sampler2DArray marched_moments;
layout(binding = FETCH_GAS_FINE) uniform sampler2DArray marched_blur;
layout(binding = 0) uniform writeonly image2DArray deep_light;
layout(binding = 1) uniform writeonly image2DArray deep_moments;

uniform vec2 size;  // of the deep image
uniform vec4 usual; // a blur for where no ray met gas, and how far any blur may reach; in texels
uniform float box;  // how far the marched rays lie from a texel's middle, if they are more than 4

uniform float lead;       // of the texels over the rays
uniform float sharpening; // makes up for the rays that a texel shares with its neighbours

const float MOST_BLUR_TAPS = 48.0;

// Half of the motion, and the radius of defocus. Beside a gas they are those of its edge.
vec3 blur_at(vec2 place, vec2 texel, vec4 fallback) {
    vec4 sum = textureLod(marched_blur, vec3(place, 0), 0.0);
    const vec2 around[8] = {vec2(0.3, 0),   vec2(0, 0.3),    vec2(-0.3, 0),    vec2(0, -0.3),
                            vec2(0.6, 0.6), vec2(-0.6, 0.6), vec2(-0.6, -0.6), vec2(0.6, -0.6)};
    for (int i = 0; i < 8; i++)
        sum += (i < 4 ? 0.03 : 0.003) *
               textureLod(marched_blur, vec3(place + around[i] * fallback.w * texel, 0), 0.0);
    return (sum.xyz + 1e-6 * fallback.xyz) / (sum.w + 1e-6);
}

vec4 sharpened(vec4 light, vec3 place, vec2 texel, float amount) {
    vec3 across = vec3(texel.x, 0, 0), down = vec3(0, texel.y, 0);
    vec4 around = textureLod(marched_light, place + across, 0.0) +
                  textureLod(marched_light, place - across, 0.0) +
                  textureLod(marched_light, place + down, 0.0) +
                  textureLod(marched_light, place - down, 0.0);
    // Beside bright fire, more would leave a black line. Light must still fit a half float.
    vec4 most = 0.4 * max(min(light, vec4(6e4, 6e4, 6e4, 1) - light), 0.0);
    return light + clamp(amount * (4.0 * light - around), -most, most);
}

void main() {
    if (!has_own_ray())
        return;
    ivec2 ray = own_ray();
    vec2 texel = 1.0 / size, place = (vec2(ray) + 0.5 + lead) * texel;
    vec3 blur = BLURS == 1 ? blur_at(place, texel, usual) : vec3(0);
    float half_box = box, travel = 2.0 * length(blur.xy);
    // Taps lie a texel apart from the middle out, and the last pair fades in, so that their number
    // changes without a seam.
    float taps =
        clamp(max(travel, 3.0 * blur.z * blur.z), half_box > 0.0 ? 4.0 : 1.0, MOST_BLUR_TAPS);
    float sharpen = sharpening * clamp(2.0 - taps, 0.0, 1.0);
    int slab = 0;
    do {
        vec4 light = vec4(0), moments = vec4(0);
        float tap = 0.0;
        do {
            float weight = min(taps / 2.0 - tap, 1.0), along = (2.0 * tap + weight) / taps;
            vec2 shift = blur.xy * along + half_box * vec2(1, 1.0 - 4.0 * fract(tap / 2.0));
            if (WITH_DEFOCUS == 1)
                shift += blur.z * sqrt(along) * on_circle(tap * 0.309017);
            vec3 ahead = vec3(place + shift * texel, slab),
                 back = vec3(place - shift * texel, slab);
            light += weight *
                     (textureLod(marched_light, ahead, 0.0) + textureLod(marched_light, back, 0.0));
            if (SLABS > 1)
                moments += weight * (textureLod(marched_moments, ahead, 0.0) +
                                     textureLod(marched_moments, back, 0.0));
        } while (++tap < taps / 2.0);
        imageStore(deep_light, ivec3(ray, slab),
                   sharpened(light / taps, vec3(place, slab), texel, sharpen));
        if (SLABS > 1)
            imageStore(deep_moments, ivec3(ray, slab), moments / taps);
    } while (++slab < SLABS);
}
