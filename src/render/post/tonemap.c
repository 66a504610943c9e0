#include "render/post/tonemap.h"

#include "render/post/curves.h"

// Low enough to be squared.
INLINED float capped(float light) {
    return at_most(light, 1e9F);
}

INLINED float unchanged(float light) {
    return light;
}

// `rows` is a matrix, which is applied between two functions.
INLINED void transform(Strip *strip, float (*before)(float), const float rows[COLORS][COLORS],
                       float (*after)(float)) {
    for (int i = 0; i < STRIP; i++) {
        float red = before(strip->of[RED][i]);
        float green = before(strip->of[GREEN][i]);
        float blue = before(strip->of[BLUE][i]);
#pragma GCC unroll 3
        for (int to = 0; to < COLORS; to++)
            strip->of[to][i] = after(rows[to][0] * red + rows[to][1] * green + rows[to][2] * blue);
    }
}

// The diagonal up to a knee, and from there a hyperbola towards 1.
INLINED float shoulder(float x) {
    const float knee = 0.75F;
    const float room = 1 - knee;
    float excess = at_least(x - knee, 0);
    return at_most(x, knee) + room * excess / (room + excess);
}

// Keeping the hue turns bright orange pink, and rolling each channel off by itself turns it lemon;
// halfway is golden, as on film. What the curve takes off then fades colours to white.
INLINED void apply_neutral(Strip *strip) {
    strip_map_colors(strip, capped);
    Strip each = *strip;
    strip_map_colors(&each, shoulder);
    for (int i = 0; i < STRIP; i++) {
        float peak = at_least(strip_peak(strip, i), 1e-6F);
        float rolled = at_least(strip_peak(&each, i), 1e-6F);
        float color_kept = 1 / (1 + 0.1F * (peak - rolled));
#pragma GCC unroll 3
        for (int channel = 0; channel < COLORS; channel++) {
            float sum = strip->of[channel][i] * (rolled / peak) + each.of[channel][i];
            strip->of[channel][i] =
                saturated(sum * (0.5F * color_kept) + rolled * (1 - color_kept));
        }
    }
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms.
INLINED float aces_curve(float x) {
    return (x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.4329510F) + 0.238081F);
}

INLINED void apply_aces(Strip *strip) {
    // The division keeps mid grey where it is.
    static const float to_aces[COLORS][COLORS] = {
        {0.59719F / 0.6F, 0.35458F / 0.6F, 0.04823F / 0.6F},
        {0.07600F / 0.6F, 0.90834F / 0.6F, 0.01566F / 0.6F},
        {0.02840F / 0.6F, 0.13383F / 0.6F, 0.83777F / 0.6F}};
    static const float to_srgb[COLORS][COLORS] = {{1.60475F, -0.53108F, -0.07367F},
                                                  {-0.10208F, 1.10813F, -0.00605F},
                                                  {-0.00327F, -0.07276F, 1.07602F}};
    transform(strip, capped, to_aces, unchanged);
    strip_map_colors(strip, aces_curve);
    transform(strip, unchanged, to_srgb, saturated);
}

// Troy Sobotka's AgX: 16.5 stops of log, through Benjamin Wrensch's fit of its curve.
INLINED float agx_stops(float light) {
    return saturated((quick_log2(at_least(light, 1e-10F)) + 12.47393F) * (1 / 16.5F));
}

INLINED float agx_curve(float x) {
    return x * (x * (x * (x * (x * (15.5F * x - 40.14F) + 31.96F) - 6.868F) + 0.4298F) + 0.1191F) -
           0.00232F;
}

INLINED float agx_decode(float encoded) {
    return at_most(quick_pow(encoded, 2.2F), 1);
}

INLINED void apply_agx(Strip *strip) {
    static const float inset[COLORS][COLORS] = {{0.8424791F, 0.0784336F, 0.0792237F},
                                                {0.0423282F, 0.8784686F, 0.0791661F},
                                                {0.0423757F, 0.0784336F, 0.8791430F}};
    static const float outset[COLORS][COLORS] = {{1.1968790F, -0.0980209F, -0.0990297F},
                                                 {-0.0528969F, 1.1519031F, -0.0989612F},
                                                 {-0.0529716F, -0.0980435F, 1.1510737F}};
    transform(strip, capped, inset, unchanged);
    strip_map_colors(strip, agx_stops);
    transform(strip, agx_curve, outset, unchanged);
    strip_map_colors(strip, agx_decode);
}

WIDE void tonemap_strip(Tonemap tonemap, Strip *strip) {
    switch (tonemap) {
    case TONEMAP_NONE:
        strip_map_colors(strip, saturated);
        break;
    case TONEMAP_NEUTRAL:
        apply_neutral(strip);
        break;
    case TONEMAP_ACES:
        apply_aces(strip);
        break;
    case TONEMAP_AGX:
        apply_agx(strip);
        break;
    }
}
