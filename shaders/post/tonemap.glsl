// From linear light to display light, 0 to 1.

#include "common/row.glsl"

// Low enough to be squared.
vec4 capped(vec4 light) {
    return min(light, 1e9);
}

// The diagonal up to a knee, and from there a hyperbola towards 1.
vec4 shoulder(vec4 x) {
    const float knee = 0.75, room = 1.0 - knee;
    vec4 excess = max(x - knee, 0.0);
    return min(x, knee) + room * excess / (room + excess);
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms.
vec4 aces_curve(vec4 x) {
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
}

// Troy Sobotka's AgX: 16.5 stops of log, through Benjamin Wrensch's fit of its curve.
vec4 agx_curve(vec4 light) {
    vec4 x = saturated((log2(max(light, 1e-10)) + 12.47393) / 16.5);
    return x * (x * (x * (x * (x * (15.5 * x - 40.14) + 31.96) - 6.868) + 0.4298) + 0.1191) -
           0.00232;
}

vec4 agx_decode(vec4 encoded) {
    return pow(max(encoded, 1e-10), vec4(2.2));
}

Row tonemap(Row light) {
    light = EACH_CHANNEL(capped, light);
#if defined(TONEMAP_NEUTRAL)
    // Keeping the hue turns bright orange pink, and rolling each channel off by itself turns it
    // lemon; halfway is golden, as on film. What the curve takes off then fades colours to white.
    Row each = EACH_CHANNEL(shoulder, light);
    vec4 peak = max(peak_of(light), 1e-6), rolled = max(peak_of(each), 1e-6);
    vec4 color_kept = 1.0 / (1.0 + 0.1 * (peak - rolled));
    light = sum_of(scaled(light, rolled / peak), each);
    light = sum_of(scaled(light, 0.5 * color_kept), grey(rolled * (1.0 - color_kept)));
#elif defined(TONEMAP_ACES)
    const float mid_grey_gain = 1.0 / 0.6;
    const mat3 to_aces =
        mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 to_srgb =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    light = transformed(to_aces * mid_grey_gain, light);
    light = transformed(to_srgb, EACH_CHANNEL(aces_curve, light));
#elif defined(TONEMAP_AGX)
    const mat3 inset = mat3(0.8424791, 0.0423282, 0.0423757, 0.0784336, 0.8784686, 0.0784336,
                            0.0792237, 0.0791661, 0.8791430);
    light = transformed(inset, light);
    light = transformed(inverse(inset), EACH_CHANNEL(agx_curve, light));
    light = EACH_CHANNEL(agx_decode, light);
#endif
    return EACH_CHANNEL(saturated, light);
}
