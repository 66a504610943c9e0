// Evaluates one particle an invocation into records: its trail's or beam's, its own, its flare's.
// Most particles need no more. One that changes too much while the shutter is open draws nothing
// and asks for pieces (see pieces.glsl), which later dispatches evaluate in the same way.

#include "particles/flare.glsl"
#include "particles/instance.glsl"
#include "particles/sprite.glsl"
#include "particles/strip.glsl"
#include "particles/trail.glsl"

// These mirror Piece and Wish in render/particles/particles.c.
FETCHED(FETCH_JOBS, isamplerBuffer, listed_pieces);
STORED(STORE_THIRD, ivec2, wishes); // zeroed beforehand

Piece piece_at(int place) {
    ivec4 given = texelFetch(listed_pieces, place);
    is_piece = traits.blurs && work.piece_count > 0;
    whole_nearness = intBitsToFloat(given.w);
    return is_piece ? Piece(given.x, given.y & 0xffff, given.y >> 16, given.z != 0)
                    : Piece(place, 0, 1, false);
}

// Returns how many pieces it wants instead.
int write_particle(int place, int slot, Particle p, Exposure e, inout Piece piece,
                   Appearance appearance) {
    bool is_sprite = p.exists && !e.changes_state;
    int wanted = 1;
    if (traits.is_mesh) {
        wanted = write_instance(place, p, e, piece, appearance);
        is_sprite = is_sprite && !piece.has_shape;
    }
    Card card = dress(p, e, appearance);
    if (is_sprite && (traits.blurs || traits.is_card))
        wanted = sprite_pieces(p, e, card, appearance.size, piece);
    card.color *= is_sprite && wanted == 1 ? e.share : 0.0;
    if (traits.shows_vectors)
        record_vector = sprite_vector(p, e, card);
    if (traits.is_mesh)
        write_small_mesh(slot, p, e, appearance.size, card.color, card.light);
    else if (traits.is_card)
        write_card(slot, card);
    else
        write_round(slot, card.from, card.to, appearance.size.x * scale_at(e.moments.y),
                    traits.is_hard || e.stands, card.color, traits.is_opaque);
    return p.exists && e.changes_state ? 2 : max(wanted, 1);
}

int slots_of_particle() {
    return work.trail_slots + work.sprite_slots + (traits.has_flare ? work.flare_slots : 0);
}

// Leaves a particle's records and its instance empty.
void write_nothing(int place, int slot) {
    int end = slot + slots_of_particle();
    while (slot < end)
        write_empty(slot++);
    if (traits.is_mesh && work.sprite_slots > 0)
        instances[place * INSTANCE_TEXELS] = vec4(0);
}

Appearance appearance_during(Particle p, inout Exposure e) {
    Appearance appearance =
        e.stands ? standing_appearance(p, e.ages.y) : appearance_at(p, e.ages.y, e.seconds);
    e.scale = pose_at_moment(p, e.moments.y).place.w;
    appearance.size *= e.scale;
    return appearance;
}

int write_trail_or_beam(int slot, Particle p, inout Cursor cursor, Exposure e, Piece piece,
                        Appearance appearance) {
    return traits.has_strip ? write_strip(slot, work.trail_slots, p, cursor, e, piece, appearance)
                            : write_trail(slot, work.trail_slots, p, cursor, e, piece, appearance);
}

// One that stands has no trail, no beam and no flare, so those see its flight alone.
void keep_to_flight(inout Particle p, inout Exposure e, Piece piece, inout Appearance appearance) {
    p.first_age = 0.0;
    p.last_age = p.death;
    e = expose(p, piece, false);
    appearance = appearance_during(p, e);
}

// Returns how many pieces the trail or beam, and the flare, want instead.
ivec2 write_extras(int place, int slot, Particle p, inout Cursor cursor, Exposure e, Piece piece,
                   Appearance appearance) {
    ivec2 wanted = ivec2(1);
    if (traits.has_trail || traits.is_beam)
        if (work.trail_slots > 0)
            wanted.x = write_trail_or_beam(slot, p, cursor, e, piece, appearance);
    if (traits.has_flare)
        if (work.flare_slots > 0)
            wanted.y = write_flare(place, slot + work.trail_slots + work.sprite_slots, p, cursor, e,
                                   piece, appearance);
    return wanted;
}

void evaluate_particle(int place) {
    if (place >= (work.piece_count > 0 ? work.piece_count : work.particle_count))
        return;
    int slot = place * slots_of_particle();
    Piece piece = piece_at(place);
    Particle p = conceive(piece.particle);
    Exposure e = expose(p, piece, traits.holds);
    if (SKIPS_WORK && !p.exists) {
        write_nothing(place, slot);
        return;
    }
    give_birth(p);
    Cursor cursor = first_cursor(p);
    Appearance appearance = appearance_during(p, e);
    bool has_extras = traits.has_trail || traits.is_beam || traits.has_flare;
    ivec2 extras_want = ivec2(1);
    if (has_extras && traits.holds) {
        Particle flying = p;
        Exposure flight = e;
        Appearance in_flight = appearance;
        keep_to_flight(flying, flight, piece, in_flight);
        extras_want = write_extras(place, slot, flying, cursor, flight, piece, in_flight);
    } else if (has_extras) {
        extras_want = write_extras(place, slot, p, cursor, e, piece, appearance);
    }
    trace(p, cursor, e);
    if (traits.faces_velocity)
        e.velocity = e.stands ? vec3(0) : velocity_at(p, cursor, e.ages.y);
    int wanted = 1;
    if (!traits.is_beam && (!has_extras || work.sprite_slots > 0))
        wanted = write_particle(place, slot + work.trail_slots, p, e, piece, appearance);
    if (traits.blurs && (wanted != 1 || extras_want != ivec2(1))) {
        wishes[place] =
            ivec2(extras_want.x | wanted << 8 | extras_want.y << 16 | int(piece.has_shape) << 24,
                  floatBitsToInt(is_piece ? whole_nearness : nearness_of(e.eyes[1])));
        feedback[WANTS_PIECES] = 1u;
    }
    report_overrun();
}
