// A record as the rasterisers use it, and the pixels that it is shaded at.

#include "common/row.glsl"
#include "raster/record.glsl"

layout(binding = FETCH_RECORDS) uniform usamplerBuffer records;
layout(binding = FETCH_FRAMES) uniform samplerBuffer frames;

#define WITH_CARDS (WITH_SQUARES | WITH_OVALS | WITH_IMAGES)
#define WITH_SWEEPS (WITH_STREAKS | WITH_LINES)
#define WITH_AXES (WITH_SWEEPS | WITH_CARDS | WITH_BOXES | WITH_STRIPS)

const float CHORD_UNIT = WITH_HARD == 1 ? 1.0 : 0.2;

struct Record {
    uint figure;
    vec2 centre;
    uint group;
    float radius, hardness, most_coverage;
    vec2 half_axis;
    vec4 color, vector;
    vec2 heading;      // of the axis, over the mean radius
    float half_length; // of the axis, in mean radii
    vec2 taper;
    vec4 u, v, w, blur, depth, normal;
    vec2 fades;
    vec4 first_frame, second_frame;
    vec2 relief_light;
    uvec4 shades;
    vec3 marks;
    int picture;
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
    uvec4 color = texelFetch(records, address + RECORD_COLOR);
    record.color = uintBitsToFloat(SHOW >= SHOW_MOTION ? color.zzzw : color);
    record.vector = vec4(unpackHalf2x16(color.x), unpackHalf2x16(color.y));
    uvec4 shape = texelFetch(records, address + RECORD_SHAPE);
    record.half_axis = WITH_AXES == 1 ? uintBitsToFloat(shape.xy) : vec2(0);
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
#if WITH_CARDS || WITH_RIBBONS || WITH_BOXES || WITH_STRIPS
    record.u = record_texel(address + RECORD_U);
    record.v = record_texel(address + RECORD_V);
    record.w = record_texel(address + RECORD_W);
    uvec4 blur = texelFetch(records, address + RECORD_BLUR);
    record.blur = uintBitsToFloat(blur);
    record.shades = blur;
#endif
#if WITH_STRIPS
    uvec4 marks = texelFetch(records, address + RECORD_FRAMES);
    record.marks = uintBitsToFloat(marks.xyz);
    record.picture = int(marks.w);
    // Its capsule may lie across it.
    record.half_axis = record.figure == FIGURE_STRIP ? record.normal.xy : record.half_axis;
    record.radius =
        record.figure == FIGURE_STRIP ? max(abs(record.v.x), abs(record.v.y)) : record.radius;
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

vec4 plane_at(vec4 plane, Offsets at) {
    return plane.x * at.x + (plane.y * at.y + plane.z);
}

// The share of a pixel between two edges, given how far it is inside each.
vec4 between(vec4 first, vec4 second) {
    return max(saturated(first) + saturated(second) - 1.0, 0.0);
}
