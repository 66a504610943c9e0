// Turns lightning's segments (BoltSegment in effect/lightning/lightning.h) into records.

// Segments are few, so one program serves every camera.
#define CAMERA_BLURS true
#define DEFOCUS true
#define SHOWS_VECTORS (show >= SHOW_MOTION)
#define RECORD_TEXELS record_texels
uniform int record_texels;

#include "common/hue.glsl"
#include "raster/write_round.glsl"

layout(binding = FETCH_INPUT) uniform usamplerBuffer segments;
uniform int first_segment;
uniform int segment_count;

struct Segment {
    vec3 from, to; // in eye space
    vec2 widths;
    vec3 light;
    bool is_flat;
    Smear smear;
    vec3 velocity; // for one frame
};

Segment segment_at(int index) {
    vec4 a = uintBitsToFloat(texelFetch(segments, index * BOLT_SEGMENT_TEXELS));
    vec4 b = uintBitsToFloat(texelFetch(segments, index * BOLT_SEGMENT_TEXELS + 1));
    uvec4 c = texelFetch(segments, index * BOLT_SEGMENT_TEXELS + 2);
    uvec4 d = texelFetch(segments, index * BOLT_SEGMENT_TEXELS + 3);
    vec3 from = a.xyz, to = vec3(a.w, b.xy), drift = uintBitsToFloat(d.xyz);
    vec2 moments = unpackUnorm2x16(d.w);
    float moment = (moments.x + moments.y) / 2.0;
    vec3 middle = (from + to) / 2.0;
    vec2 smear = smear_between(to_eye((from + to - drift) / 2.0, moments.x),
                               to_eye((from + to + drift) / 2.0, moments.y));
    vec3 velocity = to_eye(vec4(drift / max(moments.y - moments.x, 1e-4), 0), moment) +
                    to_eye(middle, 1.0) - to_eye(middle, 0.0);
    vec3 light = uintBitsToFloat(c.xyz);
    light = (stage.hue == 0.0 ? light : with_hue_turned(light, stage.hue)) * stage.gain;
    return Segment(to_eye(from, moment), to_eye(to, moment), b.zw * scale_at(moment), light,
                   (c.w & 0xffu) != 0u, Smear(smear, (c.w & 0xff00u) != 0u),
                   velocity * stage.motion_gain);
}

vec2 clip_segment(inout Segment s) {
    return clip_to_view(s.from, s.to, max(s.widths.x, s.widths.y) / 2.0);
}

#if RIBBONS
vec2 heading_of(Segment s) {
    clip_segment(s);
    return unit_or_zero(vec3(to_pixel(s.to) - to_pixel(s.from), 0)).xy;
}

// The signed distance from a line, in widths of the edge's ramp, as a plane over the pixels.
vec4 edge_through(vec2 point, vec2 inward, float ramp) {
    inward /= (abs(inward.x) + abs(inward.y)) * ramp;
    return vec4(inward, 0.5 - dot(point, inward), 0);
}

// Neighbours are cut along the same line, so that their coverage adds up to one.
vec2 mitre(vec2 heading, Segment other, bool joined) {
    vec2 sum = heading + heading_of(other);
    return joined && other.is_flat && dot(sum, sum) > 0.01 ? normalize(sum) : heading;
}

void write_ribbon(int slot, int index, Segment s) {
    Segment before = segment_at(max(index - 1, 0)), after = segment_at(index + 1);
    vec2 heading = heading_of(s);
    vec2 start_cut = mitre(heading, before, before.to == s.from);
    vec2 end_cut = mitre(heading, after, after.from == s.to);
    vec2 span = clip_segment(s);
    s.widths = mix(s.widths.xx, s.widths.yy, span);
    vec2 half_axis = (to_pixel(s.to) - to_pixel(s.from)) / 2.0;
    vec2 radii = 0.5 * s.widths * vec2(pixels_per_unit_at(s.from), pixels_per_unit_at(s.to));
    vec2 ramps = max(1.5 * vec2(defocus_at(s.from), defocus_at(s.to)), 1.0);
    // Sharp turns are cut off at twice the width.
    vec2 slants = max(vec2(dot(heading, start_cut), dot(heading, end_cut)), 0.5);
    float smear = smear_across(s.smear, half_axis);
    vec2 reach = (radii + ramps + smear / 2.0) / slants + 1.0;
    vec2 across = vec2(-heading.y, heading.x);
    vec2 flare = heading * (radii.y - radii.x) / (2.0 * max(length(half_axis), 1e-6));
    float radius = (radii.x + radii.y) / 2.0,
          ramp = max((ramps.x + ramps.y) / 2.0, smear / (abs(across.x) + abs(across.y)));

    Bounds bounds = Bounds(to_pixel(s.from) + half_axis, half_axis, max(reach.x, reach.y));
    write_head(slot, span.x < span.y && radius > 0.0 && length(half_axis) > 1e-4, bounds,
               (s.from + s.to) / 2.0, vec4(s.light, 0), uvec2(pack_figure(FIGURE_RIBBON, 1.0), 0),
               depth_along(s.from, s.to, max(s.widths.x, s.widths.y) / 2.0));
    write_texel(slot, RECORD_U, edge_through(across * radius, flare - across, ramp));
    write_texel(slot, RECORD_V, edge_through(-across * radius, flare + across, ramp));
    write_texel(slot, RECORD_W, edge_through(-half_axis, start_cut, ramps.x));
    write_texel(slot, RECORD_BLUR, edge_through(half_axis, -end_cut, ramps.y));
}
#endif

// The brush lays light by the length that the picture shows, so a piece that points at the camera
// would vanish. It keeps the light of this share of its true length instead.
const float LEAST_SEEN = 0.15;

void keep_light_end_on(inout Segment s) {
    vec3 from = s.from, to = s.to;
    clip_to_view(from, to, max(s.widths.x, s.widths.y) / 2.0);
    float scale = min(pixels_per_unit_at(from), pixels_per_unit_at(to));
    float least = LEAST_SEEN * distance(from, to) * scale;
    // A piece of no length at all has no direction to be swept in.
    if (distance(to_pixel(from), to_pixel(to)) < min(0.02, least))
        s.to.x = to.x += 0.05 / pixels_per_unit_at(to);
    s.light *= max(least / max(distance(to_pixel(from), to_pixel(to)), 1e-3), 1.0);
}

void main() {
    int slot = invocation_number();
    if (slot >= segment_count)
        return;
    Segment s = segment_at(first_segment + slot);
    record_vector = show == SHOW_MOTION
                        ? vec4(pixel_motion((s.from + s.to) / 2.0, s.velocity), 0, 0)
                        : vec4(0, 0, !s.is_flat, 0);
#if RIBBONS
    if (s.is_flat) {
        write_ribbon(slot, first_segment + slot, s);
        return;
    }
#endif
    keep_light_end_on(s);
    write_line(slot, s.from, s.to, s.widths, vec2(1), vec4(min(s.light, 1e18), 0), s.smear);
}
