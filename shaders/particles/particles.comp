// Evaluates one particle an invocation into records: its trail's, then its own.
// Most particles need no more. One that changes too much while the shutter is open draws nothing
// and asks for pieces (see pieces.glsl), which later dispatches evaluate in the same way.

#include "particles/sprite.glsl"
#if HAS_TRAIL
#include "particles/trail.glsl"
#endif
#if MESH
#include "particles/instance.glsl"
#endif

uniform ivec2 slot_counts; // for the trail and for the sprite; one may be 0
uniform int piece_count;   // or 0, for whole particles

// These mirror Piece and Wish in render/particles/particles.c.
layout(binding = FETCH_JOBS) uniform isamplerBuffer pieces;
layout(std430, binding = STORE_THIRD) writeonly buffer Wishes {
    ivec2 wishes[]; // zeroed beforehand
};

Piece piece_at(int place) {
    ivec4 given = texelFetch(pieces, place);
    is_piece = MOTION_BLUR == 1 && piece_count > 0;
    whole_nearness = intBitsToFloat(given.w);
    return is_piece ? Piece(given.x, given.y & 0xffff, given.y >> 16, given.z != 0)
                    : Piece(place, 0, 1, false);
}

// Returns how many pieces it wants instead.
int write_particle(int place, int slot, Particle p, Exposure e, inout Piece piece,
                   Appearance appearance) {
    bool is_sprite = p.exists;
    int wanted = 1;
#if MESH
    wanted = write_instance(place, p, e, piece, appearance);
    is_sprite = is_sprite && !piece.has_shape;
#endif
    Card card = dress(p, e, appearance);
    if (is_sprite && MOTION_BLUR + CARD > 0)
        wanted = sprite_pieces(p, e, card, appearance.size, piece);
    card.color *= is_sprite && wanted == 1 ? e.share : 0.0;
#if MESH
    write_small_mesh(slot, p, e, appearance.size, card.color, card.light);
#elif CARD
    write_card(slot, card);
#else
    write_round(slot, card.from, card.to, appearance.size.x * scale_at(e.moments.y), HARD == 1,
                card.color, OPAQUE == 1);
#endif
    return max(wanted, 1);
}

void main() {
    int place = invocation_number();
    if (place >= (piece_count > 0 ? piece_count : particle_count))
        return;
    Piece piece = piece_at(place);
    Particle p = spawn(piece.particle);
    Cursor cursor = first_cursor(p);
    Exposure e = expose(p, piece);
    Appearance appearance = appearance_at(p, e.ages.y, e.seconds);
    int slot = place * (slot_counts.x + slot_counts.y);
    ivec2 wanted = ivec2(1);
#if HAS_TRAIL
    if (slot_counts.x > 0)
        wanted.x = write_trail(slot, slot_counts.x, p, cursor, e, piece, appearance);
#endif
    trace(p, cursor, e);
#if defined(FACING_VELOCITY)
    e.velocity = velocity_at(p, cursor, e.ages.y);
#endif
    if (HAS_TRAIL == 0 || slot_counts.y > 0)
        wanted.y = write_particle(place, slot + slot_counts.x, p, e, piece, appearance);
    if (MOTION_BLUR == 1 && wanted != ivec2(1)) {
        wishes[place] = ivec2(wanted.x | wanted.y << 8 | int(piece.has_shape) << 16,
                              floatBitsToInt(is_piece ? whole_nearness : nearness_of(e.eyes[1])));
        feedback.split = 1u;
    }
    report_overrun();
}
