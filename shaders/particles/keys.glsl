// An emitter's fields. render/particles/emitter_setup.c defines a macro for each, such as
// SPEED(birth), that calls one of the draw_ functions here, and HAS_SPEED.

#include "common/random.glsl"

layout(std140, binding = UNIFORM_EMITTER) uniform EmitterSlots {
    vec4 slots[EMITTER_SLOTS];
};

// Each entry is a time and then what goes with it. A time is whole seconds plus a fraction, so
// that it is as fine after an hour as at the start.
layout(binding = FETCH_TABLES) uniform samplerBuffer tables;

struct Birth {
    uint key; // the root of the particle's random values
    vec2 clock;
};

// Without `precise` a compiler may add a clock's two parts first, and lose the fraction.
vec2 later(vec2 clock, float seconds) {
    precise float fraction = clock.y + seconds;
    return vec2(clock.x, fraction);
}

float seconds_since(int entry, vec2 clock) {
    precise vec2 difference = clock - texelFetch(tables, entry).xy;
    precise float seconds = difference.x + difference.y;
    return seconds;
}

// A table is its address, in two parts that floats hold exactly, and its count.
int table_address(vec4 table) {
    return int(table.x) << 16 | int(table.y);
}

// The last entry at or before `clock`, or else the first.
int find_entry(vec4 table, int entry_texels, vec2 clock) {
    int entry = table_address(table);
    int count = int(table.z);
    do {
        int skipped = count >> 1;
        int probe = entry + skipped * entry_texels;
        entry = seconds_since(probe, clock) >= 0.0 ? probe : entry;
        count -= skipped;
    } while (count > 1);
    return entry;
}

// A key's z is 1 over the seconds to the next key.
vec3 keyed_value(vec4 table, vec2 clock, out vec3 slope) {
    int entry = find_entry(table, 2, clock);
    float per_second = texelFetch(tables, entry).z;
    float share = seconds_since(entry, clock) * per_second;
    vec3 value = texelFetch(tables, entry + 1).xyz;
    vec3 change = texelFetch(tables, entry + 3).xyz - value;
    slope = share >= 0.0 && share <= 1.0 ? change * per_second : vec3(0);
    return value + change * clamp(share, 0.0, 1.0);
}

vec3 curve_at(vec4 table, float x) {
    vec3 slope;
    return keyed_value(table, vec2(0, x), slope);
}

vec2 looped(vec2 clock) {
#if SCENE_LOOPS
    return vec2(0, mod(clock.x + clock.y, PERIOD.x));
#else
    return clock;
#endif
}

vec3 draw_constant(int slot, uint purpose, Birth birth) {
    return slots[slot].xyz;
}

vec3 draw_number_range(int slot, uint purpose, Birth birth) {
    return slots[slot].xyz + slots[slot + 1].xyz * random(birth.key, purpose);
}

vec3 draw_vector_range(int slot, uint purpose, Birth birth) {
    return slots[slot].xyz + slots[slot + 1].xyz * random3(birth.key, purpose);
}

vec3 draw_pick(int slot, uint purpose, Birth birth) {
    vec4 table = slots[slot];
    int choice = int(min(random(birth.key, purpose) * table.z, table.z - 1.0));
    return texelFetch(tables, table_address(table) + choice).xyz;
}

vec3 draw_keys(int slot, uint purpose, Birth birth) {
    vec3 slope;
    return keyed_value(slots[slot], looped(birth.clock), slope);
}

vec3 slope_of_keys(int slot, Birth birth) {
    vec3 slope;
    keyed_value(slots[slot], looped(birth.clock), slope);
    return slope;
}

// Purposes of the random values that belong to no field. Changing one changes users' pictures.
const uint FOR_SHAPE = 10u, FOR_CONE = 20u, FOR_POLYNOMIAL = 30u, FOR_SCATTER = 40u,
           FOR_TWINKLE = 50u, FOR_FRAME = 60u, FOR_MIRROR = 70u;
