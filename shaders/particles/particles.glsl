// Evaluates one particle an invocation into records: its trail's, then its own.
// Most particles need no more. One that changes too much while the shutter is open draws nothing
// and asks for pieces (see pieces.glsl), which later dispatches evaluate in the same way.

#include "particles/instance.glsl"
#include "particles/sprite.glsl"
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
    bool is_sprite = p.exists;
    int wanted = 1;
    if (traits.is_mesh) {
        wanted = write_instance(place, p, e, piece, appearance);
        is_sprite = is_sprite && !piece.has_shape;
    }
    Card card = dress(p, e, appearance);
    if (is_sprite && (traits.blurs || traits.is_card))
        wanted = sprite_pieces(p, e, card, appearance.size, piece);
    card.color *= is_sprite && wanted == 1 ? e.share : 0.0;
    if (traits.is_mesh)
        write_small_mesh(slot, p, e, appearance.size, card.color, card.light);
    else if (traits.is_card)
        write_card(slot, card);
    else
        write_round(slot, card.from, card.to, appearance.size.x * scale_at(e.moments.y),
                    traits.is_hard, card.color, traits.is_opaque);
    return max(wanted, 1);
}

// Leaves a particle's records and its instance empty.
void write_nothing(int place, int slot) {
    int end = slot + work.trail_slots + work.sprite_slots;
    while (slot < end)
        write_empty(slot++);
    if (traits.is_mesh && work.sprite_slots > 0)
        instances[place * INSTANCE_TEXELS] = vec4(0);
}

void evaluate_particle(int place) {
    if (place >= (work.piece_count > 0 ? work.piece_count : work.particle_count))
        return;
    int slot = place * (work.trail_slots + work.sprite_slots);
    Piece piece = piece_at(place);
    Particle p = conceive(piece.particle);
    Exposure e = expose(p, piece);
    if (SKIPS_WORK && !p.exists) {
        write_nothing(place, slot);
        return;
    }
    give_birth(p);
    Cursor cursor = first_cursor(p);
    Appearance appearance = appearance_at(p, e.ages.y, e.seconds);
    e.scale = pose_at_moment(p, e.moments.y).place.w;
    appearance.size *= e.scale;
    ivec2 wanted = ivec2(1);
    if (traits.has_trail)
        if (work.trail_slots > 0)
            wanted.x = write_trail(slot, work.trail_slots, p, cursor, e, piece, appearance);
    trace(p, cursor, e);
    if (traits.faces_velocity)
        e.velocity = velocity_at(p, cursor, e.ages.y);
    if (!traits.has_trail || work.sprite_slots > 0)
        wanted.y = write_particle(place, slot + work.trail_slots, p, e, piece, appearance);
    if (traits.blurs && wanted != ivec2(1)) {
        wishes[place] = ivec2(wanted.x | wanted.y << 8 | int(piece.has_shape) << 16,
                              floatBitsToInt(is_piece ? whole_nearness : nearness_of(e.eyes[1])));
        feedback[WANTS_PIECES] = 1u;
    }
    report_overrun();
}
