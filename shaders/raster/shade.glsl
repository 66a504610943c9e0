// What a record gives to a pixel. Both rasterisers call this and nothing else.
// The LOOK_ macros say what the records of a pass may hold; a software driver pays for every
// branch that is compiled in, taken or not.

#include "common/random.glsl"
#include "common/row.glsl"
#include "raster/record.glsl"

layout(binding = FETCH_RECORDS) uniform usamplerBuffer records;
layout(binding = FETCH_FRAMES) uniform samplerBuffer frames;
layout(binding = FETCH_ATLAS) uniform sampler2D atlas;

#define LOOK_CARDS (LOOK_SQUARES | LOOK_OVALS | LOOK_IMAGES)
#define LOOK_SWEEPS (LOOK_STREAKS || LOOK_LINES)

const float CHORD_UNIT = LOOK_HARD == 1 ? 1.0 : 0.2;

struct Look {
    uint kind;
    vec2 centre;
    float radius, nearness, hardness;
    vec4 color;
    vec2 heading;      // of the axis, over the mean radius
    float half_length; // of the axis, in mean radii
    vec2 taper;
    vec4 u, v, w, blur, depth;
    vec4 first_frame, second_frame;
    vec2 relief_light;
};

vec4 record_texel(int address) {
    return uintBitsToFloat(texelFetch(records, address));
}

Look look_of(int address) {
    Look look;
    vec4 head = record_texel(address);
    look.centre = head.xy;
    look.radius = head.z;
    look.nearness = head.w;
    look.color = record_texel(address + 1);
    uvec4 shape = texelFetch(records, address + 2);
    look.kind = shape.z & KIND_MASK;
    look.hardness = uintBitsToFloat(shape.z & ~KIND_MASK);
#if LOOK_SWEEPS
    look.taper = LOOK_LINES == 1 ? unpackSnorm2x16(shape.w) : vec2(0);
    float radius = look.radius / (1.0 + abs(look.taper.x));
    vec2 half_axis = uintBitsToFloat(shape.xy);
    float reach = length(half_axis);
    look.heading = (reach > 1e-6 ? half_axis / reach : vec2(1, 0)) / radius;
    // Any shorter, and the difference of two integrals would be mostly rounding.
    look.half_length = max(reach / radius, 1e-3);
    // A sprite spreads its light along the axis; a line has the same at every length.
    float gain = look.kind == KIND_LINE ? 15.0 / 16.0 * reach / radius : 0.5;
    look.color *= look.kind <= KIND_LINE ? CHORD_UNIT * gain / look.half_length : 1.0;
#endif
#if LOOK_CARDS || LOOK_RIBBONS
    look.u = record_texel(address + 3);
    look.v = record_texel(address + 4);
    look.w = record_texel(address + 5);
    look.blur = record_texel(address + 6);
    look.depth = record_texel(address + 8);
#endif
#if LOOK_IMAGES
    vec4 sheet = record_texel(address + 7);
    ivec2 shown = look.kind == KIND_IMAGE || look.kind == KIND_RELIEF ? ivec2(sheet.xy) : ivec2(0);
    look.first_frame = texelFetch(frames, shown.x);
    look.second_frame = texelFetch(frames, shown.y);
    look.relief_light = sheet.zw;
#endif
    return look;
}

// Pixels come four in a row (see common/row.glsl), as offsets from the record's centre.
// Colours are then matrices with a column for each channel.
struct Offsets {
    vec4 x;
    float y;
};

mat4 in_every_channel(vec4 value) {
    return mat4(value, value, value, value);
}

vec4 round_profile(vec4 inside, float hardness) {
    inside = LOOK_HARD == 1 ? saturated(inside * hardness) : max(inside, 0.0);
    return inside * inside;
}

// Five times the integral of (1 - x^2)^2 from 0 to x, which saves a multiplication.
vec4 soft_integral(vec4 x) {
    x = clamp(x, -1.0, 1.0);
    vec4 square = x * x;
    return x * (5.0 + square * (square - 10.0 / 3.0));
}

// The integral of (hardness * (chord^2 - x^2))^2 over the last `depth` before x = chord.
vec4 rim_integral(vec4 depth, vec4 chord, float hardness) {
    vec4 scaled = hardness * depth;
    return scaled * scaled * depth * (chord * (4.0 / 3.0 * chord - depth) + 0.2 * depth * depth);
}

vec4 hard_integral(vec4 x, vec4 chord, vec4 plateau, float hardness) {
    vec4 rim = chord - plateau;
    vec4 sum = min(abs(x), plateau) + rim_integral(rim, chord, hardness) -
               rim_integral(min(max(chord - abs(x), 0.0), rim), chord, hardness);
    return mix(sum, -sum, lessThan(x, vec4(0)));
}

// The integral of the round profile along a chord between two places, in radii, over CHORD_UNIT.
vec4 chord_integral(vec4 from, vec4 to, vec4 chord_squared, float hardness) {
#if LOOK_HARD
    vec4 chord = sqrt(max(chord_squared, 0.0));
    vec4 plateau = sqrt(max(chord_squared - 1.0 / hardness, 0.0));
    return max(hard_integral(to, chord, plateau, hardness) -
                   hard_integral(from, chord, plateau, hardness),
               0.0);
#else
    chord_squared = max(chord_squared, 0.0);
    vec4 chord = sqrt(chord_squared), per_chord = 1.0 / (chord + 1e-10);
    return abs(soft_integral(to * per_chord) - soft_integral(from * per_chord)) *
           (chord_squared * chord_squared * chord);
#endif
}

vec4 along_axis(Look look, Offsets at) {
    return at.x * look.heading.x + at.y * look.heading.y;
}

vec4 across_axis(Look look, Offsets at) {
    return at.x * look.heading.y - at.y * look.heading.x;
}

// The round brush, swept exactly along the axis.
vec4 round_share(Look look, Offsets at) {
#if LOOK_SWEEPS
    vec4 along = along_axis(look, at), narrowing = vec4(1), gain = vec4(1);
#if LOOK_LINES
    vec4 progress = clamp(along * (1.0 / look.half_length), -1.0, 1.0);
    narrowing = 1.0 / (1.0 + look.taper.x * progress);
    gain += look.taper.y * progress;
#endif
    vec4 across = across_axis(look, at) * narrowing;
    return gain * chord_integral((along - look.half_length) * narrowing,
                                 (along + look.half_length) * narrowing, 1.0 - across * across,
                                 look.hardness);
#else
    vec4 x = at.x * (1.0 / look.radius);
    float y = at.y * (1.0 / look.radius);
    return round_profile((1.0 - y * y) - x * x, look.hardness);
#endif
}

vec4 plane_at(vec4 plane, Offsets at) {
    return plane.x * at.x + (plane.y * at.y + plane.z);
}

// The share of a pixel between two edges, given how far it is inside each.
vec4 between(vec4 first, vec4 second) {
    return max(saturated(first) + saturated(second) - 1.0, 0.0);
}

// A frame is its centre and half size in the atlas.
mat4 frame_at(vec4 frame, vec4 u, vec4 v) {
    vec2 limit = frame.zw - 0.5 / vec2(textureSize(atlas, 0));
    vec4 x = frame.x + clamp(u * frame.z, -limit.x, limit.x);
    vec4 y = frame.y - clamp(v * frame.w, -limit.y, limit.y);
    return transpose(
        mat4(textureLod(atlas, vec2(x[0], y[0]), 0.0), textureLod(atlas, vec2(x[1], y[1]), 0.0),
             textureLod(atlas, vec2(x[2], y[2]), 0.0), textureLod(atlas, vec2(x[3], y[3]), 0.0)));
}

mat4 card_tap(Look look, Offsets at) {
    vec4 u = plane_at(look.u, at), v = plane_at(look.v, at), w = plane_at(look.w, at);
    vec4 share = between((w + u) * look.u.w + 0.5, (w - u) * look.u.w + 0.5) *
                 between((w + v) * look.v.w + 0.5, (w - v) * look.v.w + 0.5);
    vec4 per_w = 1.0 / max(w, 1e-20);
    u *= per_w;
    v *= per_w;
#if LOOK_OVALS
    if (look.kind == KIND_OVAL)
        share = round_profile(1.0 - u * u - v * v, look.hardness);
#endif
    mat4 shares = in_every_channel(mix(vec4(0), share, greaterThan(w, vec4(0))));
#if LOOK_IMAGES
    mat4 texels = frame_at(look.first_frame, u, v);
    if (LOOK_BLENDS_FRAMES == 1)
        texels += (frame_at(look.second_frame, u, v) - texels) * look.w.w;
    if (look.kind == KIND_RELIEF) {
        vec4 lit = texels[2] + texels[0] * look.relief_light.x + texels[1] * look.relief_light.y;
        texels[0] = texels[1] = texels[2] = max(lit, 0.0);
    }
    if (look.kind >= KIND_IMAGE)
        shares = matrixCompMult(shares, texels);
#endif
    return shares;
}

bool is_card(Look look) {
    return LOOK_CARDS == 1 && look.kind >= KIND_SQUARE && look.kind < KIND_RIBBON;
}

// Taps run along the motion and, in a low-discrepancy sequence, over the lens.
mat4 card_shares(Look look, Offsets at) {
#if LOOK_TAPS
    float taps = is_card(look) ? look.blur.w : 1.0;
    mat4 sum = mat4(0);
    float tap = 0.5;
    do {
        vec2 shift = look.blur.xy * (2.0 * tap / taps - 1.0);
        if (LOOK_DEFOCUS == 1)
            shift += look.blur.z * sqrt(fract(tap * 0.754878)) * on_circle(tap * 0.569840);
        sum += card_tap(look, Offsets(at.x - shift.x, at.y - shift.y));
    } while (++tap < taps);
    return sum * (1.0 / taps);
#else
    return card_tap(look, at);
#endif
}

// Cut off at its capsule, which a very sharp mitre would leave.
vec4 ribbon_share(Look look, Offsets at) {
    vec4 beyond = max(abs(along_axis(look, at)) - look.half_length, 0.0);
    vec4 across = across_axis(look, at);
    return between(plane_at(look.u, at), plane_at(look.v, at)) *
           between(plane_at(look.w, at), plane_at(look.blur, at)) *
           saturated((1.0 - sqrt(beyond * beyond + across * across)) * look.radius);
}

// Taken as optical depth, the overlapping ends of a trail's pieces cover as one piece would.
vec4 as_optical_depth(Look look, vec4 share) {
    float coverage = abs(look.color.a), opacity = min(coverage * (16.0 / 15.0 / CHORD_UNIT), 0.99);
    vec4 covered = 1.0 - exp2(share * (log2(1.0 - opacity) * coverage / opacity));
    return look.kind == KIND_LINE && opacity > 1e-3 ? covered * (1.0 / coverage) : share;
}

// Premultiplied light and coverage, times `shown`.
mat4 look_at(Look look, Offsets at, vec4 shown) {
    vec4 share = round_share(look, at);
#if LOOK_COVERING_LINES
    share = as_optical_depth(look, share);
#endif
#if LOOK_RIBBONS
    share = look.kind == KIND_RIBBON ? ribbon_share(look, at) : share;
#endif
    mat4 color = in_every_channel(share);
#if LOOK_CARDS
    color = is_card(look) ? card_shares(look, at) : color;
#endif
    for (int channel = 0; channel < 4; channel++)
        color[channel] = look.color[channel] * (color[channel] * shown);
    // Only an opaque sprite's coverage is set to overflow, so as to fill its outline.
    color[3] = LOOK_COVERS == 0   ? vec4(0)
               : LOOK_OPAQUE == 1 ? clamp(color[3], -shown, shown)
                                  : color[3];
    return color;
}

vec4 nearness_at(Look look, Offsets at) {
    return is_card(look) ? plane_at(look.depth, at) : vec4(look.nearness);
}
