// The round brush: still, or swept along a streak or a line.

#include "raster/read_record.glsl"

vec4 round_profile(vec4 inside, float hardness) {
    inside = WITH_HARD == 1 ? saturated(inside * hardness) : max(inside, 0.0);
    return inside * inside;
}

// Five times the integral of (1 - x^2)^2 from 0 to x, which saves a multiplication.
vec4 soft_integral(vec4 x) {
    x = clamp(x, -1.0, 1.0);
    vec4 square = x * x;
    return x * (5.0 + square * (square - 10.0 / 3.0));
}

// The integral of (hardness * (chord^2 - x^2))^2 over the last `depth` before x = chord.
vec4 rim_integral(vec4 depth, vec4 chord, float hardness) {
    vec4 scaled = hardness * depth;
    return scaled * scaled * depth * (chord * (4.0 / 3.0 * chord - depth) + 0.2 * depth * depth);
}

vec4 hard_integral(vec4 x, vec4 chord, vec4 plateau, float hardness) {
    vec4 rim = chord - plateau;
    vec4 sum = min(abs(x), plateau) + rim_integral(rim, chord, hardness) -
               rim_integral(min(max(chord - abs(x), 0.0), rim), chord, hardness);
    return mix(sum, -sum, lessThan(x, vec4(0)));
}

// The integral of the round profile along a chord between two places, in radii, over CHORD_UNIT.
vec4 chord_integral(vec4 from, vec4 to, vec4 chord_squared, float hardness) {
#if WITH_HARD
    vec4 chord = sqrt(max(chord_squared, 0.0));
    vec4 plateau = sqrt(max(chord_squared - 1.0 / hardness, 0.0));
    return max(hard_integral(to, chord, plateau, hardness) -
                   hard_integral(from, chord, plateau, hardness),
               0.0);
#else
    chord_squared = max(chord_squared, 0.0);
    vec4 chord = sqrt(chord_squared), per_chord = 1.0 / (chord + 1e-10);
    return abs(soft_integral(to * per_chord) - soft_integral(from * per_chord)) *
           (chord_squared * chord_squared * chord);
#endif
}

vec4 along_axis(Record record, Offsets at) {
    return at.x * record.heading.x + at.y * record.heading.y;
}

vec4 across_axis(Record record, Offsets at) {
    return at.x * record.heading.y - at.y * record.heading.x;
}

// The round brush, swept exactly along the axis.
vec4 round_share(Record record, Offsets at) {
#if WITH_SWEEPS
    vec4 along = along_axis(record, at), narrowing = vec4(1), gain = vec4(1);
#if WITH_LINES
    vec4 progress = clamp(along * (1.0 / record.half_length), -1.0, 1.0);
    narrowing = 1.0 / (1.0 + record.taper.x * progress);
    gain += record.taper.y * progress;
#endif
    vec4 across = across_axis(record, at) * narrowing;
    return gain * chord_integral((along - record.half_length) * narrowing,
                                 (along + record.half_length) * narrowing, 1.0 - across * across,
                                 record.hardness);
#else
    vec4 x = at.x * (1.0 / record.radius);
    float y = at.y * (1.0 / record.radius);
    return round_profile((1.0 - y * y) - x * x, record.hardness);
#endif
}
