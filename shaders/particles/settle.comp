// Brings each stepped particle's kept state up to just before the first age that a frame needs.
// Only this program writes states, so a frame's bytes are the same whatever was kept.

#include "particles/path.glsl"

layout(std430, binding = STORE_OUTPUT) writeonly buffer States {
    uvec4 new_states[];
};

// The particles whose age lies in x to y are needed from z seconds ago; z < 0 means at death.
uniform vec3 needed;
uniform ivec2 state_window; // the addresses that this dispatch can store to

// Few enough to stay clear of the driver's cap on loops; the caller repeats the dispatch.
const int MOST_STEPS_AT_ONCE = 256;

// All that the steps depend on.
uvec2 tag_of(Particle p) {
    uvec3 start = floatBitsToUint(p.position) * 0x9e3779b1u + floatBitsToUint(p.velocity);
    uint time = hash_child(floatBitsToUint(p.birth.clock.x), floatBitsToUint(p.birth.clock.y));
    return uvec2(p.birth.key, hash_child(hash_child(hash_child(time, start.x), start.y), start.z));
}

void main() {
    Particle p = spawn(invocation_number());
    p.exists = p.exists && p.lifetime > 0.0 && p.age >= needed.x &&
               p.age <= p.lifetime + needed.y &&
               (needed.z >= 0.0 || p.age >= p.lifetime + needed.x);
    int address = state_address(p);
    p.exists = p.exists && address >= state_window.x && address < state_window.y;
    float age = needed.z < 0.0 ? p.lifetime : min(p.age - needed.z, p.lifetime);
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
        feedback.unsettled = 1u;
    report_overrun();
}
