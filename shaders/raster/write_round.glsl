// Writes the records that a round brush makes: dots, streaks and lines.

#include "common/stage.glsl"
#include "raster/record.glsl"

layout(std430, binding = STORE_OUTPUT) writeonly buffer Records {
    uvec4 records[];
};

uniform int first_texel;
uniform int show;

// The smallest soft profile whose samples add up to within 1% of its integral wherever it falls.
// Anything smaller is drawn this size and dimmer.
const float LEAST_RADIUS = 1.55;
// A disc's edge ramp, as pixels of radius for each unit of hardness.
const float EDGE = 2.5;

int record_address(int slot) {
    return first_texel + slot * RECORD_TEXELS;
}

void write_texel(int slot, int texel, vec4 value) {
    records[record_address(slot) + texel] = floatBitsToUint(value);
}

void write_empty(int slot) {
    records[record_address(slot)].z = 0u;
}

struct Bounds {
    vec2 centre, half_axis;
    float radius;
};

// Comparisons fail on NaN, so whatever went wrong before ends here as an empty record.
void write_head(int slot, bool visible, Bounds bounds, vec3 eye, vec4 color, uint figure,
                vec2 taper) {
    vec2 reach = abs(bounds.half_axis) + bounds.radius;
    vec2 outside = abs(bounds.centre - stage.canvas_size / 2.0) - stage.canvas_size / 2.0 - reach;
    float strength = color.r + color.g + color.b + color.a;
    visible = visible && outside.x < 0.0 && outside.y < 0.0 && reach.x < 1e9 && reach.y < 1e9 &&
              strength > 0.0 && strength < 1e30;
    write_texel(slot, 0, vec4(bounds.centre, visible ? bounds.radius : 0.0, nearness_of(eye)));
    if (visible) {
        write_texel(slot, 1, shown_as(show, color, -eye.z));
#if RECORD_TEXELS > DOT_TEXELS
        records[record_address(slot) + 2] =
            uvec4(floatBitsToUint(bounds.half_axis), figure, packSnorm2x16(taper));
#endif
    }
}

// Cuts off what is nearer than the near plane. Returns the share that is left.
float clip_to_near(inout vec3 from, inout vec3 to) {
    vec2 ahead = -vec2(from.z, to.z) - stage.near;
    vec2 kept = max(ahead, 0.0);
    float share = min(ahead.x, ahead.y) >= 0.0 ? 1.0 : (kept.x + kept.y) / abs(ahead.x - ahead.y);
    vec3 span = (to - from) * share;
    from = ahead.x < 0.0 ? to - span : from;
    to = ahead.y < 0.0 ? from + span : to;
    return max(ahead.x, ahead.y) >= 0.0 ? share : 0.0;
}

struct Brush {
    float radius, hardness;
};

// The profile's integral over pi.
float brush_area(Brush brush) {
    return brush.radius * brush.radius * (1.0 - 2.0 / (3.0 * brush.hardness));
}

// The brush that looks like a soft or hard sprite seen through the lens and the pixel grid.
// It is the larger of the two circles, with an edge as wide as the smaller.
Brush brush_for(float radius, bool hard, float defocus) {
    if (!hard && DEFOCUS == 0)
        return Brush(max(radius, LEAST_RADIUS), 1.0);
    float smaller = hard ? min(radius, defocus) : radius,
          larger = hard ? max(radius, defocus) : defocus;
    float area = larger * larger + smaller * smaller / 3.0;
    float edge = max(2.0 * smaller, EDGE);
    float with_edge = edge / 3.0 + sqrt(edge * edge / 9.0 + area);
    float outer = max(with_edge > edge ? with_edge : sqrt(3.0 * area), LEAST_RADIUS);
    return Brush(outer, max(outer / edge, 1.0));
}

// A round sprite of diameter `size` that moves between two places in eye space.
void write_round(int slot, vec3 from, vec3 to, float size, bool hard, vec4 color, bool opaque) {
    float kept = clip_to_near(from, to);
    vec3 eye = (from + to) / 2.0;
    float radius = 0.5 * size * pixels_per_unit_at(eye);
    Brush brush = brush_for(radius, hard, defocus_at(eye));
    color *= kept * radius * radius / (hard ? 1.0 : 3.0) / brush_area(brush);
    // Coverage is cut off at 1, so this much of it fills a soft sprite's outline.
    if (opaque && !hard)
        color.a *= max(radius * radius / (EDGE * EDGE), 3.0);
    vec2 a = to_pixel(from), b = to_pixel(to);
    write_head(slot, kept > 0.0, Bounds((a + b) / 2.0, (b - a) / 2.0, brush.radius), eye, color,
               pack_figure(FIGURE_ROUND, brush.hardness), vec2(0));
}

// A piece of a line that has `color` times `gains` on its axis at either end.
void write_line(int slot, vec3 from, vec3 to, vec2 widths, vec2 gains, vec4 color) {
    float kept = clip_to_near(from, to);
    vec2 radii = 0.5 * widths * vec2(pixels_per_unit_at(from), pixels_per_unit_at(to));
    vec2 drawn = vec2(brush_for(length(vec2(radii.x, 1.7 * defocus_at(from))), false, 0.0).radius,
                      brush_for(length(vec2(radii.y, 1.7 * defocus_at(to))), false, 0.0).radius);
    gains *= radii / drawn;
    float gain = (gains.x + gains.y) / 2.0;
    vec2 taper =
        vec2((drawn.y - drawn.x) / (drawn.x + drawn.y), (gains.y - gains.x) / (2.0 * gain));
    taper.x = clamp(taper.x, -0.9999, 0.9999); // so that neither end rounds to no width
    vec2 a = to_pixel(from), b = to_pixel(to);
    write_head(slot, kept > 0.0, Bounds((a + b) / 2.0, (b - a) / 2.0, max(drawn.x, drawn.y)),
               (from + to) / 2.0, color * gain, pack_figure(FIGURE_LINE, 1.0), taper);
}
