// A particle's lens flare: a glare, a streak, and ghosts on the line through the picture's centre.
// It lies in front of everything. render/particles/flares.c then dims it by what hides its source.

#include "particles/instance.glsl"
#include "raster/write_strip.glsl"

const float MOST_PIECES_OF_FLARE = 12.0;
const float IN_THE_LENS = 1e18; // a nearness

// A picture of some `size` that moves by `travel`.
void write_patch(int slot, StripPicture picture, vec2 centre, vec2 travel, vec2 size, vec3 light) {
    vec2 heading = emitter.flare.heading;
    StripEnd first = StripEnd(centre - heading * size.x / 2.0, heading, size.y / 2.0, 1.0, travel,
                              vec4(light, 0), vec2(0), IN_THE_LENS);
    StripEnd last = first;
    last.pixel += heading * size.x;
    last.marks = vec2(1);
    is_piece = true;
    whole_nearness = IN_THE_LENS;
    write_strip_segment(slot, true,
                        StripSegment(first, last, vec2(0), vec4(0), vec3(0), 0.0, bvec2(true)),
                        picture);
}

// The same lens for every flare. Ghosts lie from beyond the source to across the centre, the small
// are the bright, and the coatings make them green, blue or amber.
void write_ghost(int slot, int number, vec2 offset, vec2 travel, float scale, vec3 light) {
    vec3 draws = fract(vec3(0.31, 0.52, 0.58) + float(number) * vec3(0.618034, 0.754878, 0.414214));
    float reach = 0.75 - 2.1 * draws.x, size = exp(-2.4 * draws.y);
    vec3 tint = 0.55 + 0.45 * cos(TAU * (draws.z * 0.55 - vec3(0.0, 0.2, 0.42)));
    write_patch(slot, emitter.flare.ghost, stage.picture_centre + offset * reach, travel * reach,
                vec2(emitter.flare.sizes.z * size * scale), light * tint * (0.003 / size));
}

// It is whole while its source is in the picture, and gone before that leaves the canvas.
float share_in_frame(vec2 offset) {
    vec2 picture = emitter.flare.picture;
    vec2 outside = max(abs(offset) - picture / 2.0, 0.0);
    return 1.0 - smoothstep(0.0, min(picture.x, picture.y) / 9.0, length(outside));
}

// Returns how many pieces it wants instead.
int write_flare(int place, int slot, Particle p, Cursor cursor, Exposure whole, Piece piece,
                Appearance appearance) {
    Exposure e = whole;
    trace(p, cursor, e);
    vec3 eye = e.eyes[1];
    vec2 centre = to_pixel(eye), offset = centre - stage.picture_centre;
    vec2 travel = to_pixel(e.eyes[2]) - to_pixel(e.eyes[0]);
    float height = emitter.flare.picture.y;
    bool seen = p.exists && -eye.z > stage.near && is_finite(offset.x + offset.y + length(travel));
    // The blur of each part is exact along the streak and across it, but not between the two.
    vec2 heading = emitter.flare.heading;
    float slanted = min(abs(dot(travel, heading)), abs(cross2(travel, heading)));
    float pieces = max(max(slanted * 200.0, length(travel) * 30.0) / height,
                       max(pieces_for_light(p, e), sqrt(bend_of(e))));
    int wanted = traits.blurs && seen && piece.count == 1
                     ? whole_pieces(min(pieces, MOST_PIECES_OF_FLARE), piece)
                     : 1;
    float share = seen && wanted == 1 ? e.share * share_in_frame(offset) : 0.0;
    if (!(share > 0.0)) {
        for (int i = 0; i < work.flare_slots; i++)
            write_empty(slot + i);
        return wanted;
    }

    // A small source is taken to be larger, or its flare would switch off in one frame.
    float radius = max(appearance.size.x * scale_at(e.moments.y) / 2.0,
                       height / 120.0 / pixels_per_unit_at(eye));
    instances[2 * place] = vec4(centre, travel / 2.0);
    instances[2 * place + 1] =
        vec4(max(length(vec2(radius * pixels_per_unit_at(eye), defocus_at(eye))), LEAST_RADIUS),
             nearness_of(eye), nearness_of(eye + vec3(0, 0, radius)), 0);

    bool was_piece = is_piece;
    float own_nearness = whole_nearness;
    float scale = max(OVER_LIFE(size, e.ages.y / p.lifetime).x, 0.0);
    vec3 light = appearance.color * appearance.opacity * share;
    vec4 sizes = emitter.flare.sizes * scale, intensities = emitter.flare.intensities;
    write_patch(slot, emitter.flare.glare, centre, travel, sizes.xx, light * intensities.x);
    write_patch(slot + 1, emitter.flare.streak, centre, travel,
                vec2(sizes.y, min(height * scale / 14.0, sizes.y / 8.0)),
                light * emitter.flare.streak_color.rgb * (0.6 * intensities.x));
    for (int i = FLARE_SLOTS; i < work.flare_slots; i++)
        write_ghost(slot + i, i - FLARE_SLOTS, offset, travel, scale, light * intensities.y);
    is_piece = was_piece;
    whole_nearness = own_nearness;
    return 1;
}
