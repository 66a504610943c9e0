// How much of the sun the set lets through to a `lit` particle. render/light/set_shade.h tells of
// the maps, and sun_map.h of their texels.

#include "common/stage.glsl"

FETCHED(FETCH_SUN_MAPS, isamplerBuffer, sun_maps);

// A ball in sun space. It begins to darken at `bias` behind a surface.
struct Receiver {
    vec3 place, sight;
    float radius, bias;
};

// For each sample of a texel, which lies at `offset` from the ball's centre. A ball that has sunk
// into a surface shows only on the camera's side, so from the sunny side it stays lit for longer.
vec4 shaded_by_texel(Receiver ball, int at, vec2 offset, float size) {
    vec4 depths = intBitsToFloat(texelFetch(sun_maps, 2 * at));
    ivec4 slopes = texelFetch(sun_maps, 2 * at + 1);
    vec4 x = vec4(slopes >> 16) * (1.0 / float(SUN_SLOPE_STEPS));
    vec4 y = vec4((slopes & 0xffff) - 0x8000) * (1.0 / float(SUN_SLOPE_STEPS));
    vec4 facing = inversesqrt(1.0 + x * x + y * y);
    vec4 behind = (ball.place.z - depths + x * (offset.x + vec4(SUN_SAMPLES_X) * size) +
                   y * (offset.y + vec4(SUN_SAMPLES_Y) * size)) *
                  facing;
    vec4 sunny =
        clamp(4.0 * (x * ball.sight.x + y * ball.sight.y - ball.sight.z) * facing, 0.0, 1.0);
    return clamp((behind - ball.bias - 0.5 * ball.radius * sunny) *
                     (1.0 / (ball.bias + 0.4 * ball.radius)),
                 0.0, 1.0);
}

// A quadratic B-spline. With anything sharper, the texels would show in a shadow's edge.
vec2 bell_at(vec2 offset) {
    vec2 outer = max(1.5 - abs(offset), 0.0), inner = max(0.5 - abs(offset), 0.0);
    return outer * outer - 3.0 * inner * inner;
}

// The mean over a bell as wide as the ball, or as three texels.
float shaded_in_map(Receiver ball, int level) {
    ivec4 header = texelFetch(sun_maps, 2 * level);
    ivec2 counts = texelFetch(sun_maps, 2 * level + 1).xy;
    float per_texel = intBitsToFloat(header.z), size = 1.0 / per_texel;
    vec2 exact = ball.place.xy * per_texel + intBitsToFloat(header.xy), last = vec2(counts - 1);
    vec2 centre = min(max(exact, 0.0), last);
    float reach = clamp(ball.radius * per_texel, 1.5, 2.0 * float(SUN_TEXELS_IN_RADIUS));
    vec2 first = floor(centre - reach) + 1.0, at = first;
    vec2 sums = vec2(0);
    do {
        vec2 bell = bell_at((at - centre) * (1.5 / reach)), texel = min(max(at, 0.0), last);
        vec4 shaded = shaded_by_texel(ball, header.w + int(texel.y) * counts.x + int(texel.x),
                                      (texel - exact) * size, size);
        sums += vec2(dot(shaded, vec4(0.25)), 1) * (bell.x * bell.y);
        at = at.x + 1.0 < centre.x + reach ? vec2(at.x + 1.0, at.y) : vec2(first.x, at.y + 1.0);
    } while (at.y < centre.y + reach);
    return sums.x / sums.y;
}

float sun_past_set(vec3 eye, float radius) {
    float texel = stage.sun_texel_pixels / pixels_per_unit_at(eye);
    vec4 levels = stage.sun_levels;
    Receiver ball = Receiver((stage.to_sun_space * vec4(eye, 0)).xyz,
                             (stage.to_sun_space * vec4(towards_camera(eye), 0)).xyz, radius,
                             SUN_BIAS * texel + levels.w + 1e-6 * abs(eye.z));
    float level = clamp(log2(max(texel, radius / float(SUN_TEXELS_IN_RADIUS)) * levels.x), levels.y,
                        levels.z);
    float coarser = smoothstep(0.5, 1.0, fract(level)), shaded = 0.0;
    int map = 0;
    do {
        shaded += shaded_in_map(ball, int(level) + map) * (map == 0 ? 1.0 - coarser : coarser);
    } while (++map < 2 && coarser > 0.0);
    return clamp(1.0 - shaded, 0.0, 1.0);
}
