// Evaluates one particle an invocation into records: its trail's, then its own.
// Most streaks are straight and need one record. A particle whose streak is bent says how many it
// wants instead, and is evaluated again with CURVED_BLUR, among others that want about as many.

#include "particles/sprite.glsl"
#if MESH
#include "particles/instance.glsl"
#endif

uniform ivec2 slot_counts; // for the trail, and for the sprite's blur

layout(std430, binding = STORE_THIRD) writeonly buffer Wishes {
    int pieces_wanted[];
};
layout(binding = FETCH_JOBS) uniform isamplerBuffer chosen; // particles' numbers
uniform int chosen_count;

// TRAIL is its length in seconds, its width and its opacity.
// Leaves `kept` just short of the exposure, so that the steps along the trail are taken only once.
void write_trail(int slot, Particle p, inout Cursor kept, Exposure e, Appearance appearance) {
    vec4 color = paint_of(appearance) * TRAIL.z * e.share;
    float span = min(TRAIL.x, e.ages.y);
    Cursor cursor = kept;
    vec3 from = to_eye(position_at(p, cursor, e.ages.y - span), 0.0);
    int piece = 0;
    do {
        vec2 along = vec2(piece, piece + 1) / float(slot_counts.x);
        // Worked out afresh for each point, so that the head is exact.
        float age = e.ages.y - span * (1.0 - along.y);
        vec3 place = position_at(p, cursor, age), to = to_eye(place, 0.0);
        if (age < e.ages.x - 2.0 * GLANCE)
            kept = cursor;
        vec3 light = LIT == 1 ? lighting_at(place, CLOUD, vec3(0)).color : vec3(1);
        vec2 taper = TRAIL_TAPERS == 1 ? along : vec2(1);
        write_line(slot + piece, from, to, taper * appearance.size.x * TRAIL.y, taper,
                   p.exists ? color * vec4(light, 1) : vec4(0));
        from = to;
    } while (++piece < slot_counts.x);
}

void write_sprite(int slot, vec3 from, vec3 to, Card card, Appearance appearance, float share) {
    card.color = paint_of(appearance) * share;
#if MESH
    write_round(slot, from, to, appearance.size.x, true, card.color, false);
#elif CARD
    card.from = from;
    card.to = to;
    write_card(slot, card);
#else
    write_round(slot, from, to, appearance.size.x, HARD == 1, card.color, OPAQUE == 1);
#endif
}

void main() {
    int place = invocation_number();
    if (place >= (CURVED_BLUR == 1 ? chosen_count : particle_count))
        return;
    int number = CURVED_BLUR == 1 ? texelFetch(chosen, place).x : place;
    Particle p = spawn(number);
    Cursor cursor = first_cursor(p);
    Exposure e;
    e.ages = exposed_ages(p, e.share);
    e.velocity = vec3(0);
    Appearance appearance = appearance_at(p, e.ages.y);
    int slot = place * (slot_counts.x + slot_counts.y);
#if HAS_TRAIL && !CURVED_BLUR
    write_trail(slot, p, cursor, e, appearance);
    slot += slot_counts.x;
#endif
    trace(p, cursor, e);
#if defined(FACING_VELOCITY)
    e.velocity = velocity_at(p, cursor, e.ages.y);
#endif
    bool is_sprite = p.exists;
#if MESH
    bool has_shape = CURVED_BLUR == 0 && write_instance(number, p, e, appearance);
    is_sprite = is_sprite && !has_shape;
    appearance.size.x = diameter_seen(p, e, appearance.size);
#endif
    Card card = dress(p, e, appearance, illuminate(p, e, appearance));
    int pieces = MOTION_BLUR == 1 && is_sprite ? blur_segments_for(p, e) : 1;
    mat3 eye = eye_places(p, e);
#if CURVED_BLUR
    pieces = min(pieces, slot_counts.y);
    vec3 from = eye[0];
    int piece = 0;
    do {
        float age = mix(e.ages.x, e.ages.z, float(piece + 1) / float(pieces));
        vec3 to = to_eye(position_at(p, cursor, age), age - p.age);
        write_sprite(slot + piece, from, to, card, appearance, e.share / float(pieces));
        from = to;
    } while (++piece < pieces);
    for (; piece < slot_counts.y; piece++)
        write_empty(slot + piece);
#else
    if (MOTION_BLUR == 1)
        pieces_wanted[number] = pieces;
    if (pieces > 1)
        feedback.bent = 1u;
    write_sprite(slot, eye[0], eye[2], card, appearance, is_sprite && pieces == 1 ? e.share : 0.0);
#endif
    report_overrun();
}
