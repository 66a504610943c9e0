// The paths that render/tracing has found, for particles that collide or ride a gas.
//
// A particle's header has the address and the number of its segments, the age at which it is
// killed, and when it lands. Each segment is a flight: its position and start, its velocity and
// drag, and its acceleration and the time of the last bounce. For a sub-emitter of bounces there
// are those instead: a position and a time, and a velocity.

#include "particles/flight.glsl"

vec4 traced_texel(int address) {
    return uintBitsToFloat(texelFetch(runs, address));
}

int segment_address(Particle p, float time) {
    int address = int(p.path.x), count = p.exists ? int(p.path.y) : 0;
    do {
        int skipped = count >> 1;
        int probe = address + skipped * SEGMENT_TEXELS;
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
