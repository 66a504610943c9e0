// A particle's size and light at an age.

#include "common/hue.glsl"
#include "common/stage.glsl"
#include "particles/spawn.glsl"

struct Appearance {
    vec3 size;
    vec3 color; // times intensity
    float opacity;
    bool covers;
};

// What lives forever has no life to change over, so its look follows its keys as time passes.
Birth look_at_age(Particle p, float age) {
    return traits.is_forever ? Birth(p.birth.key, later(p.birth.clock, age)) : p.birth;
}

vec3 color_at(Particle p, float age) {
    Birth look = look_at_age(p, age);
    float life = age / p.lifetime;
    vec3 color = DRAW(color, look);
    if (traits.shifts_color)
        color = mix(color, DRAW(color_end, p.birth), life);
    if (HAS(temperature)) {
        float kelvin = DRAW(temperature, look).x * OVER_LIFE(temperature, life).x;
        color *= curve_at(emitter.black_body_table, kelvin);
    }
    return color * p.tint * OVER_LIFE(color, life);
}

vec3 as_light(vec3 color, float intensity) {
    color = max(color, 0.0);
    if (traits.is_hued)
        color = with_hue_turned(color, stage.hue);
    return clamp(color * intensity, 0.0, 1e18);
}

// At the middle of the `seconds` for which it is seen.
Appearance appearance_at(Particle p, float age, float seconds) {
    float life = age / p.lifetime;
    Birth look = look_at_age(p, age);
    float intensity = stage.gain * DRAW(intensity, look).x * OVER_LIFE(intensity, life).x;
    if (traits.twinkles) {
        float turns = DRAW(twinkle_rate, p.birth).x * age + random(p.birth.key, FOR_TWINKLE);
        float half_angle = abs(TAU / 2.0 * DRAW(twinkle_rate, p.birth).x * seconds);
        float left = half_angle < 0.1 ? 1.0 : sin(half_angle) / half_angle;
        intensity *= 1.0 + emitter.twinkle_amount * left * sin(TAU * fract(turns));
    }
    // Eased keys may overshoot below zero.
    return Appearance(
        max(DRAW(size, look) * OVER_LIFE(size, life), 0.0), as_light(color_at(p, age), intensity),
        clamp(DRAW(opacity, look).x * OVER_LIFE(opacity, life).x, 0.0, 1.0), !traits.adds);
}

// That of each particle, so that together they are as opaque as is wanted of the shape. They lie
// the thinner the less opaque its picture is.
float opacity_in_layers(float opacity, float of_picture) {
    opacity = clamp(opacity, 0.0, 1.0);
    float layers = emitter.hold_layers * max(of_picture, 1e-3);
    float depth = -log(max(1.0 - opacity * max(of_picture, 1e-3), 1e-9));
    return layers > 0.0 ? min(depth / layers, 1.0) : opacity;
}

// While a sweep holds it.
Appearance standing_appearance(Particle p, float age) {
    Birth now = Birth(p.birth.key, later(p.birth.clock, age));
    return Appearance(emitter.hold_size.w > 0.0 ? emitter.hold_size.xyz
                                                : max(DRAW(size, p.birth), 0.0),
                      as_light(traits.holds_in_own_color ? DRAW(hold_color, now) : p.point.tint.rgb,
                               stage.gain * DRAW(hold_intensity, now).x),
                      opacity_in_layers(DRAW(hold_opacity, now).x, p.point.tint.w), true);
}

// Premultiplied light and coverage where the profile is 1.
vec4 paint_of(Appearance appearance) {
    return vec4(appearance.color * appearance.opacity,
                appearance.covers ? appearance.opacity : 0.0);
}
