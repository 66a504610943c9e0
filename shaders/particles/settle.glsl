// Brings each stepped particle's kept state up to just before the first age that a frame needs.
// Only this program writes states, so a frame's bytes are the same whatever was kept.

#include "particles/path.glsl"

STORED(STORE_OUTPUT, uvec4, new_states);

// Few enough to stay clear of the driver's cap on loops; the caller repeats the dispatch.
const int MOST_STEPS_AT_ONCE = 256;

// All that the steps depend on.
uvec2 tag_of(Particle p) {
    uvec3 start = floatBitsToUint(p.position) * 0x9e3779b1u + floatBitsToUint(p.velocity);
    uint time = hash_child(floatBitsToUint(p.birth.clock.x), floatBitsToUint(p.birth.clock.y));
    return uvec2(p.birth.key, hash_child(hash_child(hash_child(time, start.x), start.y), start.z));
}

void settle_particle(int number) {
    Particle p = conceive(number);
    p.exists = p.exists && p.lifetime > 0.0 &&
               p.age >= work.newest + (traits.holds ? p.first_age : 0.0) &&
               p.age <= p.lifetime + work.oldest &&
               (work.settle_ago != AT_DEATH || p.age >= p.lifetime + work.newest);
    int address = state_address(p);
    p.exists = p.exists && address >= work.first_state && address < work.end_state;
    if (SKIPS_WORK && !p.exists)
        return;
    give_birth(p);
    float age = min(p.age - work.settle_ago, p.lifetime);
    int wanted = p.exists ? steps_in(path_time(p, max(age - 2.0 * GLANCE, 0.0))) : 0;

    uvec2 tag = tag_of(p);
    Cursor cursor = first_cursor(p);
    if (texelFetch(states, address + 2).yz != tag || cursor.steps > wanted)
        cursor = cursor_at_birth(p);
    step_to(p, cursor, min(wanted, cursor.steps + MOST_STEPS_AT_ONCE));

    if (p.exists) {
        address = in_window(STORE_OUTPUT, address);
        new_states[address] = uvec4(floatBitsToUint(cursor.flight.position), cursor.steps);
        new_states[address + 1] =
            uvec4(floatBitsToUint(cursor.flight.velocity), cursor.flight.bounces);
        new_states[address + 2] = uvec4(floatBitsToUint(cursor.flight.landed), tag, 0);
    }
    if (cursor.steps < wanted)
        feedback[IS_UNSETTLED] = 1u;
    report_overrun();
}
