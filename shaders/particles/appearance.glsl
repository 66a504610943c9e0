// A particle's size and light at an age.

#include "common/hue.glsl"
#include "common/stage.glsl"
#include "particles/spawn.glsl"

struct Appearance {
    vec3 size;
    vec3 color; // times intensity
    float opacity;
};

vec3 color_at(Particle p, float life) {
    vec3 color = DRAW(color, p.birth);
    if (traits.shifts_color)
        color = mix(color, DRAW(color_end, p.birth), life);
    if (HAS(temperature)) {
        float kelvin = DRAW(temperature, p.birth).x * OVER_LIFE(temperature, life).x;
        color *= curve_at(emitter.black_body_table, kelvin);
    }
    return color * p.tint * OVER_LIFE(color, life);
}

// At the middle of the `seconds` for which it is seen.
Appearance appearance_at(Particle p, float age, float seconds) {
    float life = age / p.lifetime;
    float intensity = stage.gain * DRAW(intensity, p.birth).x * OVER_LIFE(intensity, life).x;
    if (traits.twinkles) {
        float turns = DRAW(twinkle_rate, p.birth).x * age + random(p.birth.key, FOR_TWINKLE);
        float half_angle = abs(TAU / 2.0 * DRAW(twinkle_rate, p.birth).x * seconds);
        float left = half_angle < 0.1 ? 1.0 : sin(half_angle) / half_angle;
        intensity *= 1.0 + emitter.twinkle_amount * left * sin(TAU * fract(turns));
    }
    vec3 color = max(color_at(p, life), 0.0);
    if (traits.is_hued)
        color = with_hue_turned(color, stage.hue);
    // Eased keys may overshoot below zero.
    return Appearance(max(DRAW(size, p.birth) * OVER_LIFE(size, life), 0.0),
                      clamp(color * intensity, 0.0, 1e18),
                      clamp(DRAW(opacity, p.birth).x * OVER_LIFE(opacity, life).x, 0.0, 1.0));
}

// Premultiplied light and coverage where the profile is 1.
vec4 paint_of(Appearance appearance) {
    return vec4(appearance.color * appearance.opacity, traits.covers ? appearance.opacity : 0.0);
}
