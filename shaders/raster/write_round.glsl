// Writes the records that a round brush makes: dots, streaks and lines.

#include "common/camera.glsl"
#include "common/show.glsl"
#include "raster/record.glsl"

STORED(STORE_OUTPUT, uvec4, records);

uniform int first_texel;
uniform int show;

// The pieces of one particle are sorted as one.
bool is_piece = false;
float whole_nearness = 0.0;

// What the next records hold in a layer of vectors: see raster/shade_vectors.glsl.
vec4 record_vector = vec4(0);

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
    records[record_address(slot) + RECORD_HEAD].z = 0u;
}

struct Bounds {
    vec2 centre, half_axis;
    float radius;
};

// By its bits, since drivers may take any comparison with NaN either way.
bool is_finite(float number) {
    return (floatBitsToUint(number) & 0x7fffffffu) < 0x7f800000u;
}

// The least and the most nearness over which a ball of this radius fades where it enters a surface.
float fades_for(vec3 eye, float radius) {
    float depth = abs(eye.z);
    // Small things that rest on a surface need more than their own size to show.
    vec2 spans = vec2(min(radius / 4.0, depth / 20.0),
                      max(1.5 * radius, stage.canvas_size.y / 12.0 / pixels_per_unit_at(eye)));
    if (!stage.orthographic)
        spans = 1.0 / max(depth - min(spans, depth / 3.0), 1e-18) - 1.0 / max(depth, 1e-18);
    return pack_fades(max(spans, 0.0));
}

vec4 depth_along(vec3 from, vec3 to, float radius) {
    vec2 ends = vec2(nearness_of(from), nearness_of(to));
    return vec4((ends.y - ends.x) / 2.0, 0, (ends.x + ends.y) / 2.0,
                fades_for((from + to) / 2.0, radius));
}

uvec4 color_texel(vec4 color, float depth) {
    if (!SHOWS_VECTORS)
        return floatBitsToUint(shown_as(show, color, depth));
    float weight =
        show == SHOW_DISTORTION ? min(max(color.r, max(color.g, color.b)), 1e6) : weight_of(color);
    vec4 vector = is_finite(dot(abs(record_vector), vec4(1)))
                      ? clamp(record_vector, -60000.0, 60000.0)
                      : vec4(0);
    return uvec4(packHalf2x16(vector.xy), packHalf2x16(vector.zw),
                 floatBitsToUint(vec2(weight, color.a)));
}

// `figure` is the last two words of the SHAPE. Whatever overflowed before ends here, as an empty
// record.
void write_head(int slot, bool visible, Bounds bounds, vec3 eye, vec4 color, uvec2 figure,
                vec4 depth) {
    vec2 reach = abs(bounds.half_axis) + bounds.radius;
    vec2 outside = abs(bounds.centre - stage.canvas_size / 2.0) - stage.canvas_size / 2.0 - reach;
    float strength = color.r + color.g + color.b + color.a;
    visible = visible && is_finite(outside.x + outside.y + strength) && outside.x < 0.0 &&
              outside.y < 0.0 && max(reach.x, reach.y) < 1e9 && strength > 0.0 && strength < 1e30;
    write_texel(slot, RECORD_HEAD,
                vec4(bounds.centre, visible ? bounds.radius : 0.0,
                     is_piece ? whole_nearness : nearness_of(eye)));
    if (visible) {
        records[record_address(slot) + RECORD_COLOR] = color_texel(color, -eye.z);
        if (RECORD_TEXELS > RECORD_SHAPE)
            records[record_address(slot) + RECORD_SHAPE] =
                uvec4(floatBitsToUint(bounds.half_axis), figure);
        if (RECORD_TEXELS > RECORD_DEPTH)
            write_texel(slot, RECORD_DEPTH, depth);
    }
}

// Cuts a line of this radius down to what is in or near the view. Returns the shares of its length
// at which that begins and ends; it is out of sight unless they rise.
vec2 clip_to_view(inout vec3 from, inout vec3 to, float radius) {
    radius += max(confusion_at(from), confusion_at(to));
    // Closer than this it would only be a wall of colour, too wide to draw precisely.
    float near = stage.orthographic ? stage.near : max(stage.near, radius / 64.0);
    vec4 first = outside_view(from, 2.0 * radius, 2.0), last = outside_view(to, 2.0 * radius, 2.0);
    vec2 span = vec2(0, 1);
    for (int side = 0; side < 5; side++) {
        vec2 outside = side < 4 ? vec2(first[side & 3], last[side & 3]) : vec2(from.z, to.z) + near;
        float crossing = abs(outside.x) / max(abs(outside.x) + abs(outside.y), 1e-30);
        span.x = outside.x > 0.0 ? max(span.x, outside.y > 0.0 ? 1.0 : crossing) : span.x;
        span.y = outside.y > 0.0 ? min(span.y, crossing) : span.y;
    }
    vec3 whole = to - from;
    from += whole * span.x;
    to -= whole * (1.0 - span.y);
    return span;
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
    if (!hard && !DEFOCUS)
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
    vec3 eye = (from + to) / 2.0;
    float radius = 0.5 * size * pixels_per_unit_at(eye);
    Brush brush = brush_for(radius, hard, defocus_at(eye));
    vec2 a = to_pixel(from), b = to_pixel(to);
    // An opaque soft sprite fills its outline: its coverage is boosted, and then cut off.
    bool boosted = opaque && !hard;
    float most_coverage = boosted ? color.a : 1.0;
    color *= radius * radius / (hard ? 1.0 : 3.0) / brush_area(brush);
    color.a *= boosted ? max(radius * radius / (EDGE * EDGE), 3.0) : 1.0;
    write_head(slot, -max(from.z, to.z) > stage.near,
               Bounds((a + b) / 2.0, (b - a) / 2.0, brush.radius), eye, color,
               uvec2(pack_figure(FIGURE_ROUND, brush.hardness), floatBitsToUint(most_coverage)),
               depth_along(from, to, size / 2.0));
}

// How a line moves while it is seen: by so many pixels, alone or as one of a row of copies.
struct Smear {
    vec2 pixels;
    bool one_of_several;
};

// A point beside or behind the lens is smeared no further than is of use to a line through it.
vec2 smear_between(vec3 first, vec3 last) {
    vec2 pixels = -max(first.z, last.z) > stage.near ? to_pixel(last) - to_pixel(first) : vec2(0);
    return pixels * min(stage.canvas_size.y / 16.0 / max(length(pixels), 1e-6), 1.0);
}

float smear_across(Smear smear, vec2 axis) {
    return abs(smear.pixels.x * axis.y - smear.pixels.y * axis.x) / max(length(axis), 1e-6);
}

// The mean of the product of two things that change evenly.
float mean_product(vec2 a, vec2 b) {
    return dot(a, 2.0 * b + b.yx) / 6.0;
}

// A piece of a line that has `color` times `gains` on its axis at either end.
void write_line(int slot, vec3 from, vec3 to, vec2 widths, vec2 gains, vec4 color, Smear smear) {
    vec2 span = clip_to_view(from, to, max(widths.x, widths.y) / 2.0);
    widths = mix(widths.xx, widths.yy, span);
    gains = mix(gains.xx, gains.yy, span);
    vec2 a = to_pixel(from), b = to_pixel(to);
    vec2 radii = 0.5 * widths * vec2(pixels_per_unit_at(from), pixels_per_unit_at(to));
    // A brush of the first radius spreads light as far as the smear does. Of the second, it joins
    // its neighbours without ripples.
    float blur = smear_across(smear, b - a) * (smear.one_of_several ? 1.4 : 0.82);
    vec2 drawn =
        vec2(brush_for(length(vec3(radii.x, blur, 1.7 * defocus_at(from))), false, 0.0).radius,
             brush_for(length(vec3(radii.y, blur, 1.7 * defocus_at(to))), false, 0.0).radius);
    // By Simpson's rule, since the middle of its picture is nearer the end that is nearer.
    float halfway = stage.orthographic ? 0.5 : clamp(from.z / min(from.z + to.z, -1e-30), 0.0, 1.0);
    float light =
        (dot(gains, radii) + 2.0 * mix(gains.x, gains.y, halfway) * (radii.x + radii.y)) / 6.0;
    gains *= radii / drawn;
    float sum = max(gains.x + gains.y, 1e-30);
    gains /= sum;
    vec2 taper = vec2((drawn.y - drawn.x) / (drawn.x + drawn.y), gains.y - gains.x);
    taper.x = clamp(taper.x, -0.9999, 0.9999); // so that neither end rounds to no width
    write_head(slot, span.x < span.y, Bounds((a + b) / 2.0, (b - a) / 2.0, max(drawn.x, drawn.y)),
               (from + to) / 2.0, color * (0.5 * light / max(mean_product(gains, drawn), 1e-6)),
               uvec2(pack_figure(FIGURE_LINE, 1.0), packSnorm2x16(taper)),
               depth_along(from, to, max(widths.x, widths.y) / 2.0));
}
