// A segment of a strip (see write_strip.glsl): the mean of its picture over what a pixel sees.

#include "raster/read_record.glsl"

// See render/particles/strip_pictures.h.
layout(binding = FETCH_STRIPS) uniform usamplerBuffer strip_sums;

bool is_strip(Record record) {
    return WITH_STRIPS == 1 &&
           (ONLY_SHAPES > WITH_CARDS + WITH_BOXES || record.figure == FIGURE_STRIP);
}

// How far pixels are inside the cut at its first end, and inside that at its last.
mat2x4 inside_cuts(Record record, Offsets at) {
    vec2 end = record.half_axis;
    precise vec4 first = (at.x + end.x) * record.u.x + (at.y + end.y) * record.u.y;
    precise vec4 last = (at.x - end.x) * record.u.z + (at.y - end.y) * record.u.w;
    return mat2x4(first, -last);
}

// From 0 at the first cut to 1 at the last.
vec4 strip_progress(Record record, Offsets at) {
    mat2x4 inside = inside_cuts(record, at);
    return saturated(inside[0] / max(inside[0] + inside[1], 1e-12));
}

// For four pixels: the texel that an edge of their rectangles lies in, and how far into it.
struct Edges {
    ivec4 texel;
    vec4 part;
};

Edges edges_at(vec4 place, int texels) {
    ivec4 texel = clamp(ivec4(place), 0, texels - 1);
    return Edges(texel, place - vec4(texel));
}

// A row for each pixel becomes a vector for each of the four sums.
struct Corners {
    ivec4 before, above, left;
    vec4 own;
};

Corners corners_at(ivec4 addresses) {
    ivec4 a = ivec4(texelFetch(strip_sums, addresses.x)),
          b = ivec4(texelFetch(strip_sums, addresses.y));
    ivec4 c = ivec4(texelFetch(strip_sums, addresses.z)),
          d = ivec4(texelFetch(strip_sums, addresses.w));
    return Corners(ivec4(a.x, b.x, c.x, d.x), ivec4(a.y, b.y, c.y, d.y), ivec4(a.z, b.z, c.z, d.z),
                   vec4(a.w, b.w, c.w, d.w));
}

// Whole numbers are subtracted first, so that nothing is left of them where the picture is black.
vec4 sum_within(int address, int columns, Edges left, Edges right, Edges top, Edges bottom) {
    ivec4 upper = address + top.texel * columns, lower = address + bottom.texel * columns;
    Corners a = corners_at(upper + left.texel), b = corners_at(upper + right.texel);
    Corners c = corners_at(lower + left.texel), d = corners_at(lower + right.texel);
    return vec4(d.before - c.before - b.before + a.before) + right.part * vec4(d.above - b.above) -
           left.part * vec4(c.above - a.above) +
           bottom.part * (vec4(d.left - c.left) + right.part * d.own - left.part * c.own) -
           top.part * (vec4(b.left - a.left) + right.part * b.own - left.part * a.own);
}

// Over rectangles about `middle`, in lengths and widths of the picture.
mat4 picture_mean(Record record, mat2x4 middle, vec4 half_length, vec4 half_width) {
    uint form = is_strip(record) ? record.shades.w : 1u | 1u << STRIP_WIDTH_SHIFT;
    ivec2 size = ivec2(uvec2(form, form >> STRIP_WIDTH_SHIFT) & (1u << STRIP_WIDTH_SHIFT) - 1u);
    bool repeats = (form & STRIP_REPEATS) != 0u;
    int columns = repeats ? 2 * size.x : size.x;
    // Over a whole texel, the mean is that of blending neighbours.
    half_length = max(half_length, 0.5 / float(size.x));
    half_width = max(half_width, 0.5 / float(size.y));
    vec4 left = repeats ? fract(middle[0] - min(half_length, 0.5))
                        : clamp(middle[0] - half_length, 0.0, 1.0 - 0.25 / float(size.x));
    vec4 right = repeats ? left + min(2.0 * half_length, 1.0)
                         : clamp(middle[0] + half_length, 0.25 / float(size.x), 1.0);
    vec4 top = clamp(middle[1] - half_width, 0.0, 1.0 - 0.25 / float(size.y));
    vec4 bottom = clamp(middle[1] + half_width, 0.25 / float(size.y), 1.0);
    vec4 gain =
        record.normal.w / max((right - left) * (bottom - top) * float(size.x * size.y), 1e-3);
    Edges lefts = edges_at(left * size.x, columns), rights = edges_at(right * size.x, columns);
    Edges tops = edges_at(top * size.y, size.y), bottoms = edges_at(bottom * size.y, size.y);
    int address = is_strip(record) ? record.picture : 0;
    int channels = (form & STRIP_IN_COLOR) != 0u ? 4 : 1, channel = 0;
    mat4 means = mat4(0);
    do {
        vec4 mean = max(sum_within(address + channel * columns * size.y, columns, lefts, rights,
                                   tops, bottoms),
                        0.0) *
                    gain;
        means = channel == 0 ? in_every_channel(mean) : mat4(means[1], means[2], means[3], mean);
    } while (++channel < channels);
    return means;
}

// The width of one box that blurs as two do.
vec4 box_of(vec4 first, float second) {
    return max(sqrt(first * first + second * second), 1e-15);
}

mat4 strip_shares(Record record, Offsets at) {
    mat2x4 inside = inside_cuts(record, at);
    vec4 progress = strip_progress(record, at);
    float half_length = length(record.half_axis);
    vec2 heading = record.half_axis / half_length;
    // Inside a tight bend the cuts cross and the strip folds. It thins away there, with no edge.
    vec4 share =
        saturated((inside[0] + inside[1]) * 2.0 /
                  (half_length * min(dot(heading, record.u.xy), dot(heading, record.u.zw))));
    vec4 across = at.y * heading.x - at.x * heading.y;
    vec4 half_width = mix(record.v.xxxx, record.v.yyyy, progress);
    vec4 per_blur = 1.0 / mix(record.v.zzzz, record.v.wwww, progress);
    share *= between((abs(half_width) + across) * per_blur + 0.5,
                     (abs(half_width) - across) * per_blur + 0.5);

    // From here on it is measured in space, not on the canvas.
    vec4 per_weight = 1.0 / (progress + record.w.w * (1.0 - progress));
    vec4 foreshortening = record.w.w * per_weight * per_weight;
    progress *= per_weight;
    vec4 along = mix(record.marks.xxxx, record.marks.yyyy, progress);
    vec4 per_ramp = 1.0 / box_of(record.marks.z * foreshortening, record.depth.y);
    share *= between(along * per_ramp + 0.5, (1.0 - along) * per_ramp + 0.5);
    vec4 per_width = 0.5 / mix(half_width, vec4(1e-5), lessThan(abs(half_width), vec4(1e-5)));
    mat4 shares = picture_mean(
        record, mat2x4(mix(record.w.xxxx, record.w.yyyy, progress), 0.5 + across * per_width),
        box_of(record.w.z * foreshortening, record.normal.z) / 2.0,
        abs(per_width) / (2.0 * per_blur));

    vec2 alphas = unpackSnorm2x16(record.shades.z);
    vec4 first = vec4(unpack_shade(record.shades.x), alphas.x);
    vec4 last = vec4(unpack_shade(record.shades.y), alphas.y);
    share = mix(share, vec4(0), lessThan(inside[0], vec4(0)));
    share = mix(share, vec4(0), lessThanEqual(inside[1], vec4(0)));
    for (int channel = 0; channel < 4; channel++)
        shares[channel] *= share * (first[channel] + (last[channel] - first[channel]) * progress);
    return shares;
}
