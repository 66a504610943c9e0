// A record shows one shape and colour, moving evenly along a straight line. This says into how many
// pieces an exposure must be cut for that to be true of each. Pieces are judged again in turn.

#include "particles/appearance.glsl"
#include "particles/exposure.glsl"
#include "raster/write_card.glsl"

// In all, for what need not be followed more closely.
const float MOST_PIECES_OF_SHAPE = 64.0, MOST_PIECES_OF_PERSPECTIVE = 16.0;

vec2 life_change_at(float life) {
    float place = life * LIFE_CHANGE_STEPS, step = min(floor(place), LIFE_CHANGE_STEPS - 1.0);
    vec4 entry = texelFetch(tables, table_address(emitter.life_change_table) + int(step));
    return entry.xy + entry.zw * (place - step);
}

// How much the curves over life change the light, in proportion, and the size, in sizes at birth.
vec2 life_change(Particle p, Exposure e) {
    if (!traits.changes_over_life)
        return vec2(0);
    vec2 lives = p.exists && !e.stands ? e.ages.xz / p.lifetime : vec2(0);
    return life_change_at(lives.y) - life_change_at(lives.x);
}

float pieces_for_light(Particle p, Exposure e) {
    return life_change(p, e).x / 0.35;
}

// Radians, in the exposure.
float spin_of(Particle p, Exposure e) {
    float carried = is_turned() ? 2.0 * length(then(undoing(e.turns[0]), e.turns[2]).xyz) : 0.0;
    return carried + (e.ages.x < e.landed ? radians(length(DRAW(spin, p.birth))) * e.seconds : 0.0);
}

// Three points cannot show whole turns.
float pieces_for_orbit(Particle p, Exposure e) {
    return abs(DRAW(orbit_speed, p.birth).x) * e.seconds / 20.0;
}

float growth_of(Particle p, Exposure e) {
    vec3 size = abs(DRAW(size, p.birth));
    return life_change(p, e).y * max(size.x, size.y) / 2.0 * stage.scales.y * e.scale;
}

float bend_of(Exposure e) {
    return distance(2.0 * to_pixel(e.eyes[1]), to_pixel(e.eyes[0]) + to_pixel(e.eyes[2])) / 2.0;
}

// Copies of an edge that are no further apart than this, in pixels, look like a blur.
float least_step() {
    return max(2.0, stage.canvas_size.y / 700.0);
}

float at_most(float pieces, float most, Piece piece) {
    return min(pieces, floor(most / float(piece.count)));
}

int whole_pieces(float pieces, Piece piece) {
    return is_finite(pieces) ? int(max(at_most(ceil(pieces), MOST_PIECES, piece), 1.0)) : 1;
}

// How far its edge moves about its centre, in eye units.
float deformation_of(Particle p, Exposure e, float radius) {
    float turned = abs(stage.scales.z / stage.scales.x - 1.0) * e.share;
    if (traits.is_card || traits.is_cube)
        turned += spin_of(p, e);
    if (traits.is_cube ||
        (traits.is_card && (traits.faces_world || traits.faces_velocity || traits.faces_upright)))
        turned += stage.camera_turn * e.share;
    if (traits.is_card && traits.faces_velocity) {
        float travel = distance(e.places[0], e.places[2]) + 1e-4 * length(e.places[1]) + 1e-20;
        turned += min(4.0 * length(e.places[0] + e.places[2] - 2.0 * e.places[1]) / travel, 3.0);
    }
    return growth_of(p, e) + turned * radius;
}

// How many pixels a card's nearest part moves beyond what its record shows.
float parallax_of(Card card) {
    float depth = -(card.from.z + card.to.z) / 2.0, depth_radius = depth_radius_of(card);
    float off_plane = abs(dot(card.from, unit_or_zero(cross(card.half_u, card.half_v))));
    float nearest =
        max(depth - depth_radius, max(off_plane / 2.0, depth_radius / 20.0 + stage.near));
    float per_depth = 1.0 / nearest - (moves_as_one(card) ? 1.0 / depth : 0.0);
    return stage.orthographic ? 0.0
                              : distance(card.from, card.to) * stage.pixels_per_unit * per_depth;
}

float extent_of(vec3 size) {
    return traits.is_mesh ? max(size.x, max(size.y, size.z)) * emitter.mesh_reach
                          : 0.75 * max(size.x, size.y);
}

// Returns 0 for one that is out of sight.
int sprite_pieces(Particle p, Exposure e, Card card, vec3 size, Piece piece) {
    float radius = traits.is_mesh ? extent_of(size) * scale_at(e.moments.y)
                                  : max(length(card.half_u), length(card.half_v));
    float depth_radius = traits.is_card ? depth_radius_of(card) : 0.0;
    float orbit = pieces_for_orbit(p, e);
    // Stretching adds its speed across the view, and at most half the way to the vanishing point.
    float stretch = traits.faces_velocity ? emitter.stretch * length(e.velocity) / 2.0 : 0.0;
    float reach = (extent_of(size) + stretch) * scale_at(e.moments.y) + 1.5 * growth_of(p, e);
    if (passes_unseen(e.eyes, reach, depth_radius, traits.faces_velocity ? 2.0 : 1.0) &&
        orbit < 2.0)
        return 0;
    if (!traits.blurs)
        return 1;
    vec3 depths = -vec3(e.eyes[0].z, e.eyes[1].z, e.eyes[2].z);
    float nearest = min(depths.x, min(depths.y, depths.z));
    float depth_change = abs(depths.x - depths.y) + abs(depths.y - depths.z);
    // Its size in the picture may change by a twelfth. One that passes the lens is closed in on.
    float approach = stage.orthographic
                         ? (nearest > stage.near ? 0.0 : 8.0)
                         : 12.0 * depth_change / max(max(nearest, depth_radius), stage.near);
    if (approach > 8.0 || (nearest <= stage.near && depth_radius == 0.0))
        return 2 * piece.count > MOST_PIECES ? 0 : whole_pieces(8.0, piece);

    float scale = pixels_per_unit_at(vec3(0, 0, -max(depths.y, depth_radius)));
    bool has_track = !traits.is_card || moves_as_one(card);
    float travel = has_track ? distance(to_pixel(e.eyes[0]), to_pixel(e.eyes[2])) : 0.0;
    float bend = has_track ? bend_of(e) / max(0.25, radius * scale / 48.0) : 0.0;
    // Blur of any other cause hides the steps between pieces.
    float step = max(max(least_step(), emitter.sprite_edge / 2.0 * radius * scale),
                     max(travel / 8.0, defocus_at(e.eyes[1])));
    float of_shape = max(deformation_of(p, e, radius) * scale / step - 0.5, pieces_for_light(p, e));
    of_shape = max(of_shape, max(sqrt(bend), orbit));
    if (traits.twinkles && travel > step)
        of_shape =
            max(of_shape, min(4.0 * DRAW(twinkle_rate, p.birth).x * e.seconds, travel / step));
    float of_perspective = 0.0;
    if (traits.is_card) {
        of_shape = max(of_shape, spin_of(p, e) / 0.6);
        if (traits.blends_frames && traits.is_animated)
            of_shape =
                max(of_shape, e.seconds *
                                  (emitter.frame_rate > 0.0 ? emitter.frame_rate
                                                            : emitter.frame_count / p.lifetime) /
                                  2.0);
        of_perspective = parallax_of(card) / step - 0.5;
    }
    return whole_pieces(
        max(approach, max(at_most(of_shape, MOST_PIECES_OF_SHAPE, piece),
                          at_most(of_perspective, MOST_PIECES_OF_PERSPECTIVE, piece))),
        piece);
}
