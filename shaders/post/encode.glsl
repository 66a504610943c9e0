// From display light and coverage to the whole numbers that a file stores (see Encoding in C).

#include "common/row.glsl"

const float FULL = SAMPLE_BYTES == 1 ? 255.0 : 65535.0;

// sRGB, scaled to FULL.
vec4 encode_srgb(vec4 light) {
#if SAMPLE_BYTES == 1
    // A polynomial in the fourth root: within 0.03 of a code, at a fifth of the cost of pow.
    vec4 square = sqrt(light), root = sqrt(square);
    vec4 curved = (-0.0652287 * FULL + 1.1120477 * FULL * square + 0.0775569 * FULL * light) +
                  root * (0.2005067 * FULL - 0.3248279 * FULL * square);
#else
    vec4 curved = (1.055 * pow(max(light, 1e-6), vec4(1.0 / 2.4)) - 0.055) * FULL;
#endif
    return mix(curved, light * (12.92 * FULL), lessThanEqual(light, vec4(0.0031308)));
}

// Not left to an sRGB texture, which llvmpipe decodes only roughly.
vec4 decode_srgb(vec4 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec4(2.4)), encoded / 12.92,
               lessThanEqual(encoded, vec4(0.04045)));
}

struct Codes {
    Row color; // to be rounded down
    vec4 alpha;
};

// Values round down after `rounding` is added: a half, or a dither between 0.06 and 0.94.
Codes encode(Row light, vec4 coverage, vec4 rounding) {
    Row exact = EACH_CHANNEL(encode_srgb, light);
    Row on_black = sum_of(exact, grey(rounding));
#if defined(ENCODING_DISPLAY)
    on_black = EACH_CHANNEL(floor, on_black);
    vec4 alpha = peak_of(on_black);
#if COVERS
    // sRGB is concave, so the brightest channel lets the least of a white backdrop through.
    vec4 on_white = encode_srgb(min(peak_of(light) + (1.0 - coverage), 1.0));
    alpha = clamp(floor(FULL + peak_of(exact) - on_white + rounding), alpha, vec4(FULL));
#endif
    return Codes(sum_of(scaled(on_black, FULL / max(alpha, 1.0)), grey(vec4(0.5))), alpha);
#elif defined(ENCODING_LINEAR_ALPHA)
    // Rounded up, or faint glow would get no alpha and be lost.
    vec4 needed = step(1.0, peak_of(on_black)) * max(ceil(peak_of(light) * FULL - 0.01), 1.0);
    vec4 alpha = max(floor(coverage * FULL + rounding), needed);
    Row straight = scaled(light, min(alpha, 1.0) * FULL / max(alpha, 1.0));
    straight = EACH_CHANNEL(saturated, straight);
    return Codes(sum_of(EACH_CHANNEL(encode_srgb, straight), grey(rounding)), alpha);
#elif defined(ENCODING_PREMULTIPLIED)
    return Codes(on_black, coverage * FULL + rounding);
#else
    return Codes(on_black, vec4(FULL));
#endif
}
