// Turns lightning's segments (BoltSegment in effect/lightning/lightning.h) into records.

#include "raster/write_round.glsl"

layout(binding = FETCH_INPUT) uniform usamplerBuffer segments;
uniform int first_segment;
uniform int segment_count;

struct Segment {
    vec3 from, to; // in eye space
    vec2 widths;
    vec3 light;
    bool is_flat;
};

Segment segment_at(int index) {
    vec4 a = uintBitsToFloat(texelFetch(segments, index * BOLT_SEGMENT_TEXELS));
    vec4 b = uintBitsToFloat(texelFetch(segments, index * BOLT_SEGMENT_TEXELS + 1));
    uvec4 c = texelFetch(segments, index * BOLT_SEGMENT_TEXELS + 2);
    return Segment(to_eye(a.xyz, 0.0), to_eye(vec3(a.w, b.xy), 0.0), b.zw, uintBitsToFloat(c.xyz),
                   (c.w & 0xffu) != 0u);
}

#if RIBBONS
vec2 heading_of(Segment s) {
    clip_to_near(s.from, s.to);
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
    float kept = clip_to_near(s.from, s.to);
    vec2 half_axis = (to_pixel(s.to) - to_pixel(s.from)) / 2.0;
    vec2 radii = 0.5 * s.widths * vec2(pixels_per_unit_at(s.from), pixels_per_unit_at(s.to));
    vec2 ramps = max(1.5 * vec2(defocus_at(s.from), defocus_at(s.to)), 1.0);
    // Sharp turns are cut off at twice the width.
    vec2 slants = max(vec2(dot(heading, start_cut), dot(heading, end_cut)), 0.5);
    vec2 reach = (radii + ramps) / slants + 1.0;
    vec2 across = vec2(-heading.y, heading.x);
    vec2 flare = heading * (radii.y - radii.x) / (2.0 * length(half_axis));
    float radius = (radii.x + radii.y) / 2.0, ramp = (ramps.x + ramps.y) / 2.0;

    Bounds bounds = Bounds(to_pixel(s.from) + half_axis, half_axis, max(reach.x, reach.y));
    write_head(slot, kept > 0.0 && radius > 0.0 && length(half_axis) > 1e-4, bounds,
               (s.from + s.to) / 2.0, vec4(s.light, 0), pack_figure(FIGURE_RIBBON, 1.0), vec2(0));
    write_texel(slot, 3, edge_through(across * radius, flare - across, ramp));
    write_texel(slot, 4, edge_through(-across * radius, flare + across, ramp));
    write_texel(slot, 5, edge_through(-half_axis, start_cut, ramps.x));
    write_texel(slot, 6, edge_through(half_axis, -end_cut, ramps.y));
}
#endif

// The brush lays light by the length that the picture shows, so a piece that points at the camera
// would vanish. It keeps the light of this share of its true length instead.
const float LEAST_SEEN = 0.15;

void keep_light_end_on(inout Segment s) {
    vec3 from = s.from, to = s.to;
    clip_to_near(from, to);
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
#if RIBBONS
    if (s.is_flat) {
        write_ribbon(slot, first_segment + slot, s);
        return;
    }
#endif
    keep_light_end_on(s);
    write_line(slot, s.from, s.to, s.widths, vec2(1), vec4(min(s.light, 1e18), 0));
}
