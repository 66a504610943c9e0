// Writes the record of a flat sprite that has an orientation: a square, an oval or an image.

#include "particles/emitter.glsl"
#include "raster/write_round.glsl"

// For each frame of a sprite: its mean colour, then the place in the atlas of each of its levels.
FETCHED(FETCH_FRAMES, samplerBuffer, frames);

struct Card {
    vec3 from, to;       // its centre's travel, in eye space
    vec3 half_u, half_v; // from the centre to the right and top edges
    vec4 color;
    ivec2 frames; // addresses in `frames`
    float frame_blend;
    vec2 relief_light;
    vec3 light, normal; // `color` may have yet to take the light at its centre
};

// How far it reaches along the view axis.
float depth_radius_of(Card card) {
    return abs(card.half_u.z) + abs(card.half_v.z);
}

// Otherwise its near and far parts move so differently that one motion cannot blur it.
bool moves_as_one(Card card) {
    return -max(card.from.z, card.to.z) >
           stage.near + (stage.orthographic ? 0.0 : 1.2 * depth_radius_of(card));
}

// The picture of an eye-space point (w = 1) or vector (w = 0), homogeneous, about `origin`.
vec3 homogeneous(vec3 eye, float w, vec2 origin) {
    float divisor = stage.orthographic ? w : -eye.z;
    return vec3(vec2(eye.x, -eye.y) * stage.pixels_per_unit +
                    (stage.picture_centre - origin) * divisor,
                divisor);
}

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float distance_to_axis(vec2 point, vec2 half_axis) {
    float along = dot(point, half_axis) / max(dot(half_axis, half_axis), 1e-12);
    return distance(point, half_axis * clamp(along, -1.0, 1.0));
}

// Of the map that takes the unit vectors to `u` and `v`.
float largest_stretch(vec2 u, vec2 v) {
    return (length(vec2(u.x + v.y, u.y - v.x)) + length(vec2(u.x - v.y, u.y + v.x))) / 2.0;
}

// A capsule round the octagon that holds the sprite. One that passes the camera gets the canvas.
// Filtering spreads a picture by a `texel`, in pixels.
Bounds card_bounds(mat3 to_canvas, vec2 centre, vec2 long_axis, vec2 motion, float blur,
                   float texel) {
    float cut = emitter.sprite_corner;
    vec2 outline[8] = {{1, cut},   {cut, 1},   {-cut, 1}, {-1, cut},
                       {-1, -cut}, {-cut, -1}, {cut, -1}, {1, -cut}};
    float about_centre = 0.0, about_axis = 0.0, nearest = 1e30;
    for (int i = 0; i < 8; i++) {
        vec3 corner = to_canvas * vec3(outline[i], 1);
        nearest = min(nearest, corner.z);
        about_centre = max(about_centre, length(corner.xy / corner.z));
        about_axis = max(about_axis, distance_to_axis(corner.xy / corner.z, long_axis));
    }
    // A picture may keep well inside its octagon.
    if (!traits.tilts)
        about_centre = min(about_centre, emitter.sprite_radius *
                                                 largest_stretch(to_canvas[0].xy, to_canvas[1].xy) +
                                             2.0 * texel);
    about_axis += length(motion);
    if (!stage.orthographic && nearest < 1e-4)
        return Bounds(centre, vec2(0), length(stage.canvas_size) + length(centre));
    return about_axis * (about_axis + length(long_axis)) <
                   about_centre * (about_centre + length(motion))
               ? Bounds(centre, long_axis, about_axis + blur)
               : Bounds(centre, motion, about_centre + blur);
}

// 1 over the change in w - |u w| across `spacing` pixels.
float edge_sharpness(vec3 u, vec3 w, float spacing) {
    vec2 slope = max(abs(w.xy - u.xy), abs(w.xy + u.xy));
    return 1.0 / ((slope.x + slope.y) * spacing);
}

// Swaps the frames' addresses for those of the level whose texels are `spacing` pixels across.
void choose_levels(inout Card card, vec2 half_pixels, float spacing) {
    vec2 texels = emitter.sprite_texels * spacing / (2.0 * half_pixels);
    float footprint = max(sqrt(texels.x * texels.y), max(texels.x, texels.y) / 2.0);
    float level = clamp(log2(footprint), 0.0, emitter.sprite_levels - 1.0);
    if (traits.blends_levels) {
        card.frames = card.frames.xx + 1 + ivec2(level, ceil(level));
        card.frame_blend = fract(level);
    } else {
        card.frames += 1 + int(level + 0.4);
    }
}

void write_card(int slot, Card card) {
    // Where it looks halfway.
    bool looms = !stage.orthographic && moves_as_one(card);
    vec3 eye = mix(card.from, card.to, looms ? card.from.z / (card.from.z + card.to.z) : 0.5);
    float depth_radius = depth_radius_of(card);
    bool centred = -eye.z > stage.near + (stage.orthographic ? 0.0 : depth_radius / 50.0);
    bool in_front = depth_radius - max(card.from.z, card.to.z) > stage.near;
    vec2 centre = centred ? to_pixel(eye) : stage.picture_centre;
    vec2 motion = moves_as_one(card) ? (to_pixel(card.to) - to_pixel(card.from)) / 2.0 : vec2(0);
    float defocus = centred ? defocus_at(eye) : 0.0;
    mat3 to_canvas = mat3(homogeneous(card.half_u, 0.0, centre),
                          homogeneous(card.half_v, 0.0, centre), homogeneous(eye, 1.0, centre));

    float divisor = stage.orthographic ? 1.0 : max(-eye.z, max(stage.near, depth_radius / 50.0));
    vec2 u = to_canvas[0].xy / divisor, v = to_canvas[1].xy / divisor;
    bool u_longer = dot(u, u) > dot(v, v);
    vec2 longer = u_longer ? u : v;
    float half_length = length(longer), quarter_area = abs(cross2(u, v));

    // Too small or too smeared for its shape to show, it becomes a round sprite of the same light.
    bool shapeless =
        centred && half_length < max(LEAST_RADIUS, max(length(motion) / 12.0, defocus / 3.0));
    bool lit_by_pixel = traits.is_lit_by_pixel && !shapeless && half_length > 6.0;
    card.color *= vec4(!traits.is_lit_by_pixel || lit_by_pixel ? vec3(1) : card.light, 1);
    if (shapeless) {
        vec4 mean =
            CARD_FIGURE >= FIGURE_IMAGE    ? mix(texelFetch(frames, card.frames.x),
                                                 texelFetch(frames, card.frames.y), card.frame_blend)
            : CARD_FIGURE == FIGURE_SQUARE ? vec4(1)
                                           : vec4(3.14159265 / (traits.is_hard ? 4.0 : 12.0));
        mean = CARD_FIGURE == FIGURE_RELIEF ? mean.bbba : mean;
        float size = 2.0 * half_length / pixels_per_unit_at(eye);
        float share = 12.0 / 3.14159265 * quarter_area / (half_length * half_length);
        // Nothing covers more than fully, so a solid one spreads out instead.
        float spread = traits.covers ? max(mean.a * share, 1.0) : 1.0;
        write_round(slot, card.from, card.to, size * sqrt(spread), false,
                    card.color * mean * (share / spread), false);
        return;
    }

    // Seen nearly edge-on, it is squared up, widened and dimmed: a sliver's edges would all lie
    // the same way, and their ramps would reach far past its tips.
    float half_width = quarter_area / half_length, widened = half_width;
    if (centred && half_width < (CARD_FIGURE == FIGURE_OVAL ? LEAST_RADIUS : 1.0)) {
        widened = max(half_width, CARD_FIGURE == FIGURE_OVAL ? LEAST_RADIUS : 0.25);
        vec2 along = longer / half_length, across = vec2(-along.y, along.x);
        vec2 shorter = u_longer ? v : u;
        longer = along * length(vec2(half_length, dot(shorter, along)));
        shorter = across * (dot(shorter, across) < 0.0 ? -widened : widened);
        to_canvas[0] = vec3((u_longer ? longer : shorter) * divisor, to_canvas[0].z);
        to_canvas[1] = vec3((u_longer ? shorter : longer) * divisor, to_canvas[1].z);
        card.color *= quarter_area / (widened * length(longer));
    }

    // Blur is a mean over taps, each itself blurred enough to meet the next.
    // A picture without sharp edges needs fewer, and shows no steps between them.
    float grain = clamp(widened * emitter.sprite_detail, 1.5, 16.0);
    float detail = max(grain, defocus > 1.0 ? 0.0
                                            : min(widened * emitter.sprite_edge / 3.0,
                                                  stage.canvas_size.y / 400.0));
    vec2 wanted = vec2(2.0 * length(motion), 1.8 * defocus);
    float swept = (wanted.x + wanted.y) * max(wanted.y, detail);
    float taps = clamp(ceil(swept / (detail * detail)), 1.0, MOST_TAPS);
    // Those on the lens lie unevenly, so they overlap more.
    float spacing =
        max(max(wanted.x / taps, 1.0), 1.3 * sqrt((wanted.x + wanted.y) * wanted.y / taps));

    float hardness = 1.0, most_coverage = traits.is_opaque ? card.color.a : 1.0;
    if (CARD_FIGURE == FIGURE_OVAL && traits.is_hard) {
        Brush brush = brush_for(widened, true, 0.0);
        hardness = brush.hardness;
        to_canvas[0] *= brush.radius / widened;
        to_canvas[1] *= brush.radius / widened;
    } else if (traits.is_opaque && CARD_FIGURE != FIGURE_SQUARE) {
        card.color.a *=
            CARD_FIGURE == FIGURE_OVAL ? max(widened * widened / (EDGE * EDGE), 3.0) : 2.0;
    }
    if (CARD_FIGURE >= FIGURE_IMAGE)
        choose_levels(card, u_longer ? vec2(half_length, widened) : vec2(widened, half_length),
                      spacing - 0.7 * clamp(spacing - grain, 0.0, detail - grain));

    // With w = 1 at the centre, a card that does not tilt needs no division.
    to_canvas /= divisor;
    mat3 planes = transpose(inverse(to_canvas));
    vec2 sharpness = vec2(edge_sharpness(planes[0], planes[2], spacing),
                          edge_sharpness(planes[1], planes[2], spacing));
    vec2 with_ramps = CARD_FIGURE == FIGURE_OVAL ? vec2(1) : 1.0 + 0.5 / sharpness;
    Bounds bounds =
        card_bounds(mat3(to_canvas[0] * with_ramps.x, to_canvas[1] * with_ramps.y, to_canvas[2]),
                    centre, longer * max(1.0 - widened / half_length, 0.0), motion, defocus + 0.5,
                    spacing * half_length / widened);
    vec3 nearness = stage.orthographic ? planes * vec3(card.half_u.z, card.half_v.z, eye.z)
                                       : planes[2] / divisor;
    // One that lies flat in the world meets a surface along a true edge.
    float fades =
        traits.faces_world ? 0.0 : fades_for(eye, max(length(card.half_u), length(card.half_v)));
    bool sound = is_finite(dot(abs(planes[0]) + abs(planes[1]) + abs(planes[2]), vec3(1)) +
                           sharpness.x + sharpness.y);
    write_head(slot, in_front && sound, bounds, eye, card.color,
               uvec2(pack_figure(CARD_FIGURE, hardness), floatBitsToUint(most_coverage)),
               vec4(nearness, fades));
    write_texel(slot, RECORD_U, vec4(planes[0], sharpness.x));
    write_texel(slot, RECORD_V, vec4(planes[1], sharpness.y));
    write_texel(slot, RECORD_W, vec4(planes[2], card.frame_blend));
    write_texel(slot, RECORD_BLUR, vec4(motion, taps > 1.0 ? defocus : 0.0, taps));
    write_texel(slot, RECORD_FRAMES, vec4(card.frames, card.relief_light));
    if (traits.is_lit_by_pixel)
        write_texel(slot, RECORD_NORMAL, vec4(card.normal, lit_by_pixel));
}
