// What a record gives to a pixel. Both rasterisers call this and nothing else.
// The WITH_ macros say what the records of a pass may hold; a software driver pays for every
// branch that is compiled in, taken or not.

#include "common/lighting.glsl"
#include "common/random.glsl"
#include "common/row.glsl"
#include "common/show.glsl"
#include "raster/record.glsl"

layout(binding = FETCH_RECORDS) uniform usamplerBuffer records;
layout(binding = FETCH_FRAMES) uniform samplerBuffer frames;
layout(binding = FETCH_ATLAS) uniform sampler2D atlas;

#define WITH_CARDS (WITH_SQUARES | WITH_OVALS | WITH_IMAGES)
#define WITH_SWEEPS (WITH_STREAKS | WITH_LINES)

const float CHORD_UNIT = WITH_HARD == 1 ? 1.0 : 0.2;

struct Record {
    uint figure;
    vec2 centre;
    uint group;
    float radius, hardness, most_coverage;
    vec2 half_axis;
    vec4 color;
    vec2 heading;      // of the axis, over the mean radius
    float half_length; // of the axis, in mean radii
    vec2 taper;
    vec4 u, v, w, blur, depth, normal;
    vec2 fades;
    vec4 first_frame, second_frame;
    vec2 relief_light;
};

vec4 record_texel(int address) {
    return uintBitsToFloat(texelFetch(records, address));
}

Record record_at(int address) {
    Record record;
    uvec4 head = texelFetch(records, address + RECORD_HEAD);
    record.centre = uintBitsToFloat(head.xy);
    record.radius = uintBitsToFloat(head.z);
    record.group = head.w;
    record.color = record_texel(address + RECORD_COLOR);
    uvec4 shape = texelFetch(records, address + RECORD_SHAPE);
    record.half_axis = (WITH_SWEEPS | WITH_CARDS) == 1 ? uintBitsToFloat(shape.xy) : vec2(0);
    record.figure = shape.z & FIGURE_MASK;
    record.hardness = uintBitsToFloat(shape.z & ~FIGURE_MASK);
    bool is_line = WITH_LINES == 1 && record.figure == FIGURE_LINE;
    record.most_coverage = is_line ? 1.0 : uintBitsToFloat(shape.w);
    uvec4 depth = texelFetch(records, address + RECORD_DEPTH);
    record.depth = uintBitsToFloat(depth);
    record.fades = unpack_fades(depth.w);
    record.normal = record_texel(address + RECORD_NORMAL);
#if WITH_SWEEPS
    record.taper = is_line ? unpackSnorm2x16(shape.w) : vec2(0);
    float radius = record.radius / (1.0 + abs(record.taper.x));
    vec2 half_axis = record.half_axis;
    float reach = length(half_axis);
    record.heading = (reach > 1e-6 ? half_axis / reach : vec2(1, 0)) / radius;
    // Any shorter, and the difference of two integrals would be mostly rounding.
    record.half_length = max(reach / radius, 1e-3);
    // A sprite spreads its light along the axis; a line has the same at every length.
    float gain = is_line ? 15.0 / 16.0 * reach / radius : 0.5;
    record.color *= record.figure <= FIGURE_LINE ? CHORD_UNIT * gain / record.half_length : 1.0;
#endif
#if WITH_CARDS || WITH_RIBBONS
    record.u = record_texel(address + RECORD_U);
    record.v = record_texel(address + RECORD_V);
    record.w = record_texel(address + RECORD_W);
    record.blur = record_texel(address + RECORD_BLUR);
#endif
#if WITH_IMAGES
    vec4 shown_frames = record_texel(address + RECORD_FRAMES);
    ivec2 shown = record.figure == FIGURE_IMAGE || record.figure == FIGURE_RELIEF
                      ? ivec2(shown_frames.xy)
                      : ivec2(0);
    record.first_frame = texelFetch(frames, shown.x);
    record.second_frame = texelFetch(frames, shown.y);
    record.relief_light = shown_frames.zw;
#endif
    return record;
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
    inside = WITH_HARD == 1 ? saturated(inside * hardness) : max(inside, 0.0);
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
#if WITH_HARD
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

vec4 along_axis(Record record, Offsets at) {
    return at.x * record.heading.x + at.y * record.heading.y;
}

vec4 across_axis(Record record, Offsets at) {
    return at.x * record.heading.y - at.y * record.heading.x;
}

// The round brush, swept exactly along the axis.
vec4 round_share(Record record, Offsets at) {
#if WITH_SWEEPS
    vec4 along = along_axis(record, at), narrowing = vec4(1), gain = vec4(1);
#if WITH_LINES
    vec4 progress = clamp(along * (1.0 / record.half_length), -1.0, 1.0);
    narrowing = 1.0 / (1.0 + record.taper.x * progress);
    gain += record.taper.y * progress;
#endif
    vec4 across = across_axis(record, at) * narrowing;
    return gain * chord_integral((along - record.half_length) * narrowing,
                                 (along + record.half_length) * narrowing, 1.0 - across * across,
                                 record.hardness);
#else
    vec4 x = at.x * (1.0 / record.radius);
    float y = at.y * (1.0 / record.radius);
    return round_profile((1.0 - y * y) - x * x, record.hardness);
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

mat4 card_tap(Record record, Offsets at) {
    vec4 u = plane_at(record.u, at), v = plane_at(record.v, at), w = plane_at(record.w, at);
    vec4 share = between((w + u) * record.u.w + 0.5, (w - u) * record.u.w + 0.5) *
                 between((w + v) * record.v.w + 0.5, (w - v) * record.v.w + 0.5);
    vec4 per_w = 1.0 / max(w, 1e-20);
    u *= per_w;
    v *= per_w;
#if WITH_OVALS
    if (record.figure == FIGURE_OVAL)
        share = round_profile(1.0 - u * u - v * v, record.hardness);
#endif
    mat4 shares = in_every_channel(mix(vec4(0), share, greaterThan(w, vec4(0))));
#if WITH_IMAGES
    mat4 texels = frame_at(record.first_frame, u, v);
    if (WITH_BLENDS_FRAMES == 1)
        texels += (frame_at(record.second_frame, u, v) - texels) * record.w.w;
    if (record.figure == FIGURE_RELIEF) {
        vec4 lit =
            texels[2] + texels[0] * record.relief_light.x + texels[1] * record.relief_light.y;
        texels[0] = texels[1] = texels[2] = max(lit, 0.0);
    }
    if (record.figure >= FIGURE_IMAGE)
        shares = matrixCompMult(shares, texels);
#endif
    if (WITH_OPAQUE == 1)
        shares[3] = min(shares[3], record.most_coverage / max(abs(record.color.a), 1e-30));
    return shares;
}

bool is_card(Record record) {
    return WITH_CARDS == 1 && record.figure >= FIGURE_SQUARE && record.figure < FIGURE_RIBBON;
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

// Cut off at its capsule, which a very sharp mitre would leave.
vec4 ribbon_share(Record record, Offsets at) {
    vec4 beyond = max(abs(along_axis(record, at)) - record.half_length, 0.0);
    vec4 across = across_axis(record, at);
    return between(plane_at(record.u, at), plane_at(record.v, at)) *
           between(plane_at(record.w, at), plane_at(record.blur, at)) *
           saturated((1.0 - sqrt(beyond * beyond + across * across)) * record.radius);
}

// Taken as optical depth, the overlapping ends of a trail's pieces cover as one piece would.
vec4 as_optical_depth(Record record, vec4 share) {
    float coverage = abs(record.color.a),
          opacity = min(coverage * (16.0 / 15.0 / CHORD_UNIT), 0.99);
    vec4 covered = 1.0 - exp2(share * (log2(1.0 - opacity) * coverage / opacity));
    return record.figure == FIGURE_LINE && opacity > 1e-3 ? covered * (1.0 / coverage) : share;
}

// From -1 to 1 along the axis. It is 0 all over a sprite that hardly moves.
vec4 progress_at(Record record, Offsets at) {
    vec2 step = record.half_axis /
                (dot(record.half_axis, record.half_axis) + record.radius * record.radius);
    return (WITH_SWEEPS | WITH_CARDS) == 1 ? clamp(at.x * step.x + at.y * step.y, -1.0, 1.0)
                                           : vec4(0);
}

vec4 nearness_at(Record record, Offsets at) {
    return is_card(record) ? plane_at(record.depth, at)
                           : record.depth.z + record.depth.x * progress_at(record, at);
}

mat4 lit_by_pixel(Record record, Offsets at, mat4 shares) {
    bool lit = is_card(record) && record.normal.w > 0.0;
    vec4 nearness = plane_at(record.depth, at);
    for (int x = 0; x < 4; x++) {
        vec3 eye = eye_at(record.centre + vec2(at.x[x], at.y), nearness[x]);
        vec3 light = lighting_at(eye, FACE, record.normal.xyz, lit ? stage.flash_count : 0).color;
        for (int channel = 0; channel < 3; channel++)
            shares[channel][x] *= lit ? light[channel] : 1.0;
    }
    return shares;
}

mat4 as_depth_layer(Record record, Offsets at, mat4 shares, vec4 coverage, vec4 shown) {
    vec4 weight = record.color.b * max(shares[0], max(shares[1], shares[2])) * shown;
    vec4 nearness = nearness_at(record, at);
    mat4 pixels;
    for (int x = 0; x < 4; x++)
        pixels[x] = as_depth_sums(coverage[x], weight[x],
                                  is_card(record) ? depth_at(nearness[x])
                                                  : record.color.g / max(record.color.b, 1e-30));
    return transpose(pixels);
}

// The share of the time for which a moving round sprite's outline holds a pixel.
vec4 time_inside(Record record, Offsets at) {
#if WITH_STREAKS
    vec4 along = along_axis(record, at), across = across_axis(record, at);
    vec4 chord = sqrt(max(1.0 - across * across, 0.0));
    vec4 inside = min(along + record.half_length, chord) - max(along - record.half_length, -chord);
    return record.figure == FIGURE_ROUND ? saturated(inside * (0.5 / record.half_length)) : vec4(1);
#else
    return vec4(1);
#endif
}

// Premultiplied light and coverage, times `shown`.
mat4 shade(Record record, Offsets at, vec4 shown) {
    vec4 share = round_share(record, at);
#if WITH_COVERING_LINES
    share = as_optical_depth(record, share);
#endif
#if WITH_RIBBONS
    share = record.figure == FIGURE_RIBBON ? ribbon_share(record, at) : share;
#endif
    mat4 shares = in_every_channel(share), color;
#if WITH_CARDS
    shares = is_card(record) ? card_shares(record, at) : shares;
#endif
#if WITH_LIT_CARDS && !DEPTH_LAYER
    shares = lit_by_pixel(record, at, shares);
#endif
    for (int channel = 0; channel < 4; channel++)
        color[channel] = record.color[channel] * (shares[channel] * shown);
    vec4 most = record.most_coverage * time_inside(record, at) * shown;
    color[3] = WITH_COVERS == 0   ? vec4(0)
               : WITH_OPAQUE == 1 ? clamp(color[3], -most, most)
                                  : color[3];
#if DEPTH_LAYER
    color = as_depth_layer(record, at, shares, color[3], shown);
#endif
    return color;
}
