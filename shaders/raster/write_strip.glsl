// Writes the record of one segment of a strip that shows a picture.
//
// Neighbours are cut along the same line, and each pixel's centre falls to just one of them. Their
// places on the picture agree along the cut, so a joint does not show.

#include "raster/write_card.glsl"

// One end of a segment. Lengths are pixels.
struct StripEnd {
    vec2 pixel;
    vec2 cut;         // the normal of the line that ends it, pointing along the strip
    float half_width; // negative where it shows its back
    float blur;       // the width of the box that is averaged, but for `smear`
    vec2 smear;
    vec4 color;
    vec2 marks; // along the strip, which shows from 0 to 1; and along the picture, which is 1 long
    float nearness;
};

struct StripSegment {
    StripEnd first, last;
    vec2 slide; // of the marks, past any one place, while it is seen
    vec4 vector;
    vec3 eye;
    float fades;
    bvec2 ends_strip; // at its first end, and at its last
};

// On this grid, two neighbours work out the same distances from their cut, to the last bit.
vec2 snapped(vec2 pixel) {
    return floor(pixel * 128.0 + 0.5) / 128.0;
}

float blur_along(StripEnd end, vec2 direction) {
    return length(vec2(end.blur, dot(end.smear, direction)));
}

// The least capsule round its corners that lies along it or across it.
Bounds strip_bounds(vec2 centre, vec2 half_axis, vec2 first_side, vec2 last_side) {
    vec2 across = (first_side + last_side) / 2.0;
    vec2 sides = vec2(length(first_side), length(last_side));
    float bulge = 0.5 + abs(sides.x - sides.y) * abs(cross2(first_side, last_side)) /
                            max(2.0 * sides.x * sides.y, 1e-12);
    float wide = max(sides.x, sides.y) + bulge;
    float thick = max(max(distance_to_axis(first_side - half_axis, across),
                          distance_to_axis(first_side + half_axis, across)),
                      max(distance_to_axis(last_side - half_axis, across),
                          distance_to_axis(last_side + half_axis, across))) +
                  bulge;
    return thick * (0.8 * thick + length(across)) < wide * (0.8 * wide + length(half_axis))
               ? Bounds(centre, across, thick)
               : Bounds(centre, half_axis, wide);
}

void write_strip_segment(int slot, bool visible, StripSegment s, StripPicture picture) {
    vec2 heading = unit_or_zero(vec3(s.last.pixel - s.first.pixel, 0)).xy;
    float pixels = distance(s.first.pixel, s.last.pixel);
    vec2 blurs = vec2(blur_along(s.first, heading), blur_along(s.last, heading));
    // The strip's ends fade out beyond where they are, but short of the vanishing point.
    vec2 weights = stage.orthographic ? vec2(1) : vec2(s.first.nearness, s.last.nearness);
    vec2 overhang = min(vec2(s.ends_strip) * blurs / (2.0 * pixels),
                        weights / max(2.0 * (weights.yx - weights), weights * 1e-9));
    vec2 from = snapped(s.first.pixel - heading * (overhang.x * pixels));
    vec2 to = snapped(s.last.pixel + heading * (overhang.y * pixels));
    vec2 outer_weights = weights + (weights - weights.yx) * overhang;
    vec2 beyond = overhang * weights.yx / outer_weights;
    vec2 first_marks = s.first.marks + (s.first.marks - s.last.marks) * beyond.x;
    vec2 last_marks = s.last.marks + (s.last.marks - s.first.marks) * beyond.y;
    vec2 boxes = (last_marks - first_marks) / distance(from, to) * (blurs.x + blurs.y) / 2.0;

    vec2 first_side = vec2(-s.first.cut.y, s.first.cut.x),
         last_side = vec2(-s.last.cut.y, s.last.cut.x);
    vec2 slants = max(vec2(dot(heading, s.first.cut), dot(heading, s.last.cut)), 0.05);
    // A sharp corner is drawn narrower, or its mitre would be a spike.
    vec2 narrowing = min(2.0 * slants, 1.0);
    vec2 half_widths = vec2(s.first.half_width, s.last.half_width) * narrowing;
    blurs = vec2(blur_along(s.first, first_side), blur_along(s.last, last_side));
    blurs = max(blurs * narrowing, 1.0);
    vec2 reach = (abs(half_widths) + blurs / 2.0) / slants;
    vec2 half_axis = (to - from) / 2.0;

    vec4 peak = max(s.first.color, s.last.color);
    vec4 first_shade = s.first.color / max(peak, 1e-30),
         last_shade = s.last.color / max(peak, 1e-30);
    vec2 nearness = vec2(s.first.nearness, s.last.nearness);
    record_vector = s.vector;
    write_head(
        slot, visible && half_widths != vec2(0) && is_finite(boxes.x + boxes.y),
        strip_bounds(from + half_axis, half_axis, first_side * reach.x, last_side * reach.y), s.eye,
        peak, uvec2(pack_figure(FIGURE_STRIP, 1.0), floatBitsToUint(1.0)),
        vec4((nearness.y - nearness.x) / 2.0, s.slide.x, (nearness.x + nearness.y) / 2.0, s.fades));
    float skipped = (picture.form & STRIP_REPEATS) != 0u ? floor(first_marks.y) : 0.0;
    int address = record_address(slot);
    write_texel(slot, RECORD_U, vec4(s.first.cut, s.last.cut));
    write_texel(slot, RECORD_V, vec4(half_widths, blurs));
    write_texel(slot, RECORD_W,
                vec4(first_marks.y - skipped, last_marks.y - skipped, boxes.y,
                     outer_weights.x / outer_weights.y));
    records[address + RECORD_BLUR] =
        uvec4(pack_shade(first_shade.rgb), pack_shade(last_shade.rgb),
              packSnorm2x16(vec2(first_shade.a, last_shade.a)), picture.form);
    records[address + RECORD_FRAMES] =
        uvec4(floatBitsToUint(vec3(first_marks.x, last_marks.x, boxes.x)), picture.address);
    write_texel(slot, RECORD_NORMAL, vec4(half_axis, s.slide.y, picture.unit));
}
