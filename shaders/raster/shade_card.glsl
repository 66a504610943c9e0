// Squares, ovals and pictures.

#include "common/random.glsl"
#include "raster/shade_round.glsl"

layout(binding = FETCH_ATLAS) uniform sampler2D atlas;
layout(binding = FETCH_GREY_ATLAS) uniform usamplerBuffer grey_atlas;

#if WITH_GREY_IMAGES
vec2 grey_and_alpha(uint bits) {
    return uintBitsToFloat(uvec2(bits << GREY_FIRST_BIT, bits >> 16 - GREY_FIRST_BIT) &
                           0xffffu << GREY_FIRST_BIT);
}

// A frame is its address, width and height. Each texel holds the four that meet at its corner, and
// fetching that one takes a software driver half as long as filtering a texture does.
mat4 frame_at(vec4 frame, vec4 u, vec4 v) {
    vec2 middle = frame.yz / 2.0, last = frame.yz - 1.0;
    vec4 x = clamp(middle.x - 0.5 + u * middle.x, 0.0, last.x);
    vec4 y = clamp(middle.y - 0.5 - v * middle.y, 0.0, last.y);
    ivec4 addresses = ivec4(frame.x + floor(y) * frame.y + floor(x));
    const float unit = exp2(float(GREY_EXPONENT));
    vec4 right = fract(x), below = fract(y) * unit;
    vec4 below_right = below * right, above_right = right * unit - below_right;
    vec4 below_left = below - below_right, above_left = max(unit - below - above_right, 0.0);
    mat4 pixels;
    for (int i = 0; i < 4; i++) {
        uvec4 corners = texelFetch(grey_atlas, addresses[i]);
        pixels[i] =
            (grey_and_alpha(corners.x) * above_left[i] +
             grey_and_alpha(corners.y) * above_right[i] +
             grey_and_alpha(corners.z) * below_left[i] + grey_and_alpha(corners.w) * below_right[i])
                .xxxy;
    }
    return transpose(pixels);
}
#else
// A frame is its centre and half size in the atlas.
mat4 frame_at(vec4 frame, vec4 u, vec4 v) {
    vec2 limit = frame.zw - 0.5 / vec2(textureSize(atlas, 0));
    vec4 x = frame.x + clamp(u * frame.z, -limit.x, limit.x);
    vec4 y = frame.y - clamp(v * frame.w, -limit.y, limit.y);
    return transpose(
        mat4(textureLod(atlas, vec2(x[0], y[0]), 0.0), textureLod(atlas, vec2(x[1], y[1]), 0.0),
             textureLod(atlas, vec2(x[2], y[2]), 0.0), textureLod(atlas, vec2(x[3], y[3]), 0.0)));
}
#endif

// The share of a pixel that is inside both u = -1 and u = 1, given u * w.
vec4 between_edges(vec4 u, vec4 w, float sharpness) {
    return saturated(min((w - abs(u)) * sharpness + 0.5, w * (2.0 * sharpness)));
}

mat4 card_tap(Record record, Offsets at) {
    vec4 u = plane_at(record.u, at), v = plane_at(record.v, at);
    vec4 w = WITH_TILT == 1 ? plane_at(record.w, at) : vec4(1);
    vec4 share = between_edges(u, w, record.u.w) * between_edges(v, w, record.v.w);
    vec4 per_w = 1.0 / max(w, 1e-20);
    u *= per_w;
    v *= per_w;
#if WITH_OVALS
    if (record.figure == FIGURE_OVAL)
        share = mix(vec4(0), round_profile(1.0 - u * u - v * v, record.hardness),
                    greaterThan(w, vec4(0)));
#endif
    mat4 shares = in_every_channel(share);
#if WITH_IMAGES
    mat4 texels = frame_at(record.first_frame, u, v);
    if (WITH_BLENDS_FRAMES == 1)
        texels += (frame_at(record.second_frame, u, v) - texels) * record.w.w;
    if (WITH_GREY_IMAGES == 0 && SHOW != SHOW_NORMAL && record.figure == FIGURE_RELIEF) {
        vec4 lit =
            texels[2] + texels[0] * record.relief_light.x + texels[1] * record.relief_light.y;
        texels[0] = texels[1] = texels[2] = max(lit, 0.0);
    }
    if (WITH_SQUARES + WITH_OVALS == 0 || record.figure >= FIGURE_IMAGE)
        shares = matrixCompMult(shares, texels);
#endif
    if (WITH_OPAQUE == 1)
        shares[3] = min(shares[3], record.most_coverage / max(abs(record.color.a), 1e-30));
    return shares;
}

bool is_card(Record record) {
    return WITH_CARDS == 1 && (ONLY_SHAPES > WITH_BOXES + WITH_STRIPS ||
                               (record.figure >= FIGURE_SQUARE && record.figure < FIGURE_RIBBON));
}

// Taps run along the motion and, in a low-discrepancy sequence, over the lens.
mat4 card_shares(Record record, Offsets at) {
#if WITH_TAPS
    float taps = is_card(record) ? record.blur.w : 1.0;
    mat4 sum = mat4(0);
    float tap = 0.5;
    do {
        vec2 shift = record.blur.xy * (2.0 * tap / taps - 1.0);
        if (WITH_DEFOCUS == 1)
            shift += record.blur.z * sqrt(fract(tap * 0.754878)) * on_circle(tap * 0.569840);
        sum += card_tap(record, Offsets(at.x - shift.x, at.y - shift.y));
    } while (++tap < taps);
    return sum * (1.0 / taps);
#else
    return card_tap(record, at);
#endif
}
