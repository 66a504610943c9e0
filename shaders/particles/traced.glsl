// The paths that render/tracing has found, for particles that collide or ride a gas.
//
// A particle's header has the address and the number of its segments, the age at which it is
// killed, and when it lands. Each segment is a flight: its position and start, its velocity and
// drag, and its acceleration and the time of the last bounce. One that lies down also has the
// normal of what it last lay on. For a sub-emitter of bounces there are those instead: a position
// and a time, and a velocity.

#include "particles/flight.glsl"

vec4 traced_texel(int address) {
    return uintBitsToFloat(texelFetch(runs, address));
}

int segment_address(Particle p, float time) {
    int address = int(p.path.x), count = p.exists ? int(p.path.y) : 0;
    do {
        int skipped = count >> 1;
        int probe = address + skipped * (traits.lies_down ? SEGMENT_TEXELS + 1 : SEGMENT_TEXELS);
        address = traced_texel(probe).w <= time ? probe : address;
        count -= skipped;
    } while (count > 1);
    return address;
}

vec3 traced_position(Particle p, float time) {
    int address = segment_address(p, time);
    vec4 start = traced_texel(address), motion = traced_texel(address + 1);
    vec3 position = start.xyz, velocity = motion.xyz;
    coast(position, velocity, traced_texel(address + 2).xyz, motion.w, time - start.w);
    return position;
}

// The age of its last bounce between two ages, so that a trail can turn just there.
float bounce_between(Particle p, float from, float to, float otherwise) {
    if (!traits.is_traced || traits.is_reversed || traits.has_ease)
        return otherwise;
    float age = traced_texel(segment_address(p, to) + 2).w;
    return age > max(from, 0.0) && age <= to ? age : otherwise;
}

// A piece that has landed topples onto a side in this time.
const float TOPPLING_SECONDS = 0.15;

// Of the sides that are nearest to its centre, the one that faces most nearly `down`.
vec3 side_to_lie_on(Particle p, vec3 down) {
    vec3 size = size_at_birth(p);
    vec3 below = emitter.depths_below.xyz * size, above = emitter.depths_above.xyz * size;
    vec3 least = min(below, above);
    vec3 deepest = vec3(1.1 * min(least.x, min(least.y, least.z)));
    vec3 low = -down - 3.0 * (1.0 - step(0.0, deepest - below));
    vec3 high = down - 3.0 * (1.0 - step(0.0, deepest - above));
    vec3 fit = max(low, high), signs = 2.0 * step(0.0, high - low) - 1.0;
    return signs * (fit.x >= max(fit.y, fit.z) ? vec3(1, 0, 0)
                    : fit.y >= fit.z           ? vec3(0, 1, 0)
                                               : vec3(0, 0, 1));
}

// The turn of a piece that lands with `turn`. `space` is how its path's space is turned.
vec4 lain_down(Particle p, vec4 turn, vec4 space, float time) {
    float share = clamp((time - uintBitsToFloat(p.path.w)) / TOPPLING_SECONDS, 0.0, 1.0);
    vec3 up = traced_texel(segment_address(p, time) + SEGMENT_TEXELS).xyz;
    vec3 down = rotate(undoing(turn), -rotate(space, up));
    vec3 side = side_to_lie_on(p, down);
    // Upside down, any axis across will do.
    vec4 whole = vec4(cross(side, down), 1.0 + dot(side, down));
    whole = whole.w > 1e-4 ? normalize(whole) : vec4(side.yzx, 0);
    return then(normalize(mix(vec4(0, 0, 0, 1), whole, share * share)), turn);
}
