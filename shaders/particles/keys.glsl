// An emitter's fields, as each particle draws them: DRAW(speed, birth).

#include "common/random.glsl"
#include "particles/emitter.glsl"

// Each entry is a time and then what goes with it. A time is whole seconds plus a fraction, so
// that it is as fine after an hour as at the start.
FETCHED(FETCH_TABLES, samplerBuffer, tables);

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
    return traits.loops ? vec2(0, mod(clock.x + clock.y, emitter.period)) : clock;
}

vec3 draw_range(int form, FieldNumbers field, uint purpose, Birth birth) {
    return field.first.xyz + field.span.xyz * (form == FORM_NUMBER_RANGE
                                                   ? vec3(random(birth.key, purpose))
                                                   : random3(birth.key, purpose));
}

vec3 draw_pick(vec4 table, uint purpose, Birth birth) {
    int choice = int(min(random(birth.key, purpose) * table.z, table.z - 1.0));
    return texelFetch(tables, table_address(table) + choice).xyz;
}

vec3 draw_keys(vec4 table, Birth birth) {
    vec3 slope;
    return keyed_value(table, looped(birth.clock), slope);
}

vec3 slope_of_keys(vec4 table, Birth birth) {
    vec3 slope;
    keyed_value(table, looped(birth.clock), slope);
    return slope;
}

#define FIELD_PURPOSE(name, member, key) CONSTANT uint for_##name = key;
EACH_FIELD(FIELD_PURPOSE)

// Macros, so that the compiler drops the other forms before it has spent time on them.
#define HAS(name) (forms.name != FORM_ZERO)
#define DRAW(name, birth)                                                                          \
    (forms.name == FORM_ZERO       ? vec3(0)                                                       \
     : forms.name == FORM_CONSTANT ? emitter.name.first.xyz                                        \
     : forms.name == FORM_KEYS     ? draw_keys(emitter.name.first, birth)                          \
     : forms.name == FORM_PICK     ? draw_pick(emitter.name.first, for_##name, birth)              \
                                   : draw_range(forms.name, emitter.name, for_##name, birth))
#define SLOPE(name, birth)                                                                         \
    (forms.name == FORM_KEYS ? slope_of_keys(emitter.name.first, birth) : vec3(0))
#define OVER_LIFE(name, life)                                                                      \
    (traits.name##_over_life ? curve_at(emitter.name##_over_life, life) : vec3(1))

// Purposes of the random values that belong to no field. Changing one changes users' pictures.
const uint FOR_SHAPE = 10u, FOR_CONE = 20u, FOR_POLYNOMIAL = 30u, FOR_SCATTER = 40u,
           FOR_TWINKLE = 50u, FOR_FRAME = 60u, FOR_MIRROR = 70u, FOR_SWEEP = 80u, FOR_STRIP = 90u,
           FOR_RIPPLES = 170u;
