// A particle's size, light and rotation at an age.

#include "particles/spawn.glsl"

struct Appearance {
    vec3 size;
    vec3 color; // times intensity
    float opacity;
};

vec3 color_at(Particle p, float life) {
    vec3 color = COLOR(p.birth);
    if (SHIFTS_COLOR == 1)
        color = mix(color, COLOR_END(p.birth), life);
#if HAS_TEMPERATURE
    float kelvin = TEMPERATURE(p.birth).x * TEMPERATURE_OVER_LIFE(life).x;
    color *= curve_at(BLACK_BODY_TABLE, kelvin);
#endif
    return color * p.tint * COLOR_OVER_LIFE(life);
}

// At the middle of the `seconds` for which it is seen.
Appearance appearance_at(Particle p, float age, float seconds) {
    float life = age / p.lifetime;
    float intensity = INTENSITY(p.birth).x * INTENSITY_OVER_LIFE(life).x;
#if HAS_TWINKLE
    float turns = TWINKLE_RATE(p.birth).x * age + random(p.birth.key, FOR_TWINKLE);
    float half_angle = abs(TAU / 2.0 * TWINKLE_RATE(p.birth).x * seconds);
    float left = half_angle < 0.1 ? 1.0 : sin(half_angle) / half_angle;
    intensity *= 1.0 + TWINKLE_AMOUNT.x * left * sin(TAU * fract(turns));
#endif
    // Eased keys may overshoot below zero.
    return Appearance(max(SIZE(p.birth) * SIZE_OVER_LIFE(life), 0.0),
                      clamp(color_at(p, life) * intensity, 0.0, 1e18),
                      clamp(OPACITY(p.birth).x * OPACITY_OVER_LIFE(life).x, 0.0, 1.0));
}

// Spin stops once the particle lies on the floor.
vec4 orientation_at(Particle p, float age, float landed) {
#if HAS_ANGLE || HAS_SPIN
    return from_angles(ANGLE(p.birth) + SPIN(p.birth) * min(age, landed));
#else
    return vec4(0, 0, 0, 1);
#endif
}

// Premultiplied light and coverage where the profile is 1.
vec4 paint_of(Appearance appearance) {
    return vec4(appearance.color * appearance.opacity, COVERS == 1 ? appearance.opacity : 0.0);
}
