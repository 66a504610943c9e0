// Forces with no closed form, stepped from birth on a lattice of emitter.step seconds.

#include "particles/flight.glsl"
#include "particles/noise.glsl"

struct Field {
    vec3 acceleration;
    vec3 flow;         // a velocity that carries particles without giving them momentum
    vec3 travel;       // given: a step that is centred where the field is asked for
    float missed_work; // what attractors do over that step, less what their acceleration here does
};

struct Force {
    vec3 position, axis;
    float strength, radius, size, speed;
};

Force force_of(ForceNumbers given, bool is_keyed, Birth now) {
    return Force(is_keyed ? draw_keys(given.position, now) : given.position.xyz, given.axis.xyz,
                 given.strength, given.radius, given.size, given.speed);
}

// Points along `offset`, and fades out at the centre so that a step across it gives no kick.
vec3 falling_off(Force force, vec3 offset) {
    vec3 scaled = offset / force.radius;
    float square = dot(scaled, scaled);
    return scaled * force.strength * inversesqrt(square + 1e-4) / (1.0 + square);
}

void force_attractor(inout Field field, vec3 at, Birth now, Force force) {
    vec3 offset = force.position - at, pull = falling_off(force, offset);
    field.acceleration += pull;
    // The potential is strength * radius * atan(distance / radius).
    float before = length(offset + field.travel / 2.0) / force.radius;
    float after = length(offset - field.travel / 2.0) / force.radius;
    float work = force.strength * force.radius * atan((before - after) / (1.0 + before * after));
    // Further out the steps' own errors cancel.
    bool passes = dot(offset, offset) < 16.0 * dot(field.travel, field.travel);
    field.missed_work += passes ? work - dot(pull, field.travel) : 0.0;
}

void force_vortex(inout Field field, vec3 at, Birth now, Force force) {
    field.acceleration += falling_off(force, cross(force.axis, at - force.position));
}

void force_curl(inout Field field, vec3 at, Birth now, Force force) {
    vec3 scaled = (at - force.position) / force.size;
    field.flow +=
        force.strength * (0.9 * curl_noise(scaled, now.clock, force.speed) +
                          0.45 * curl_noise(scaled.yzx * 2.3, now.clock, force.speed).zxy);
}

// Sigma 10, rho 28, beta 8/3. The attractor's z, 0 to 50, stands up along Y.
void force_lorenz(inout Field field, vec3 at, Birth now, Force force) {
    float scale = 50.0 / force.size;
    vec3 s = ((at - force.position) * scale).xzy + vec3(0, 0, 25);
    vec3 change = vec3(10.0 * (s.y - s.x), s.x * (28.0 - s.z) - s.y, s.x * s.y - 8.0 / 3.0 * s.z);
    field.flow += change.xzy * force.strength / scale;
}

// Not a loop, which a shader compiler might keep.
#define APPLY_FORCE(function, chosen, i)                                                           \
    if ((chosen >> i & 1) != 0)                                                                    \
        function(field, at, now,                                                                   \
                 force_of(emitter.forces[i], (forms.keyed_forces >> i & 1) != 0, now));
#define APPLY_FORCES(function, chosen)                                                             \
    if (chosen != 0) {                                                                             \
        APPLY_FORCE(function, chosen, 0)                                                           \
        APPLY_FORCE(function, chosen, 1)                                                           \
        APPLY_FORCE(function, chosen, 2)                                                           \
        APPLY_FORCE(function, chosen, 3)                                                           \
        APPLY_FORCE(function, chosen, 4)                                                           \
        APPLY_FORCE(function, chosen, 5)                                                           \
        APPLY_FORCE(function, chosen, 6)                                                           \
        APPLY_FORCE(function, chosen, 7)                                                           \
    }

Field field_at(Particle p, vec3 at, vec3 travel, float time) {
    Field field = Field(p.acceleration, vec3(0), travel, 0.0);
    Birth now = Birth(p.birth.key, later(p.birth.clock, time));
    APPLY_FORCES(force_attractor, forms.attractors)
    APPLY_FORCES(force_vortex, forms.vortices)
    APPLY_FORCES(force_curl, forms.curls)
    APPLY_FORCES(force_lorenz, forms.lorenz_flows)
    return field;
}

// The midpoint method; where only accelerations act it is the leapfrog, which keeps orbits.
void take_step(Particle p, inout Flight flight, int step_number, float duration) {
    float time = float(step_number) * emitter.step;
    vec3 start = flight.position;
    vec3 drift = flight.velocity;
    if (forms.curls + forms.lorenz_flows != 0)
        drift += field_at(p, start, vec3(0), time).flow;
    Field field = field_at(p, start + drift * (duration / 2.0), vec3(0), time + duration / 2.0);
    float flown = bounce(p, flight, field.acceleration, time, duration);
    glide(p, flight, field.acceleration, duration - flown);
    if (forms.attractors != 0) {
        // A step past an attractor's centre samples its pull badly, and would gain energy on the
        // whole.
        vec3 travel = flight.position - start;
        Field passed = field_at(p, start + travel / 2.0, travel, time + duration / 2.0);
        float missed = passed.missed_work + dot(passed.acceleration - field.acceleration, travel);
        float gain = 1.0 + 2.0 * missed / max(dot(flight.velocity, flight.velocity), 1e-30);
        flight.velocity *= passed.missed_work == 0.0 ? 1.0 : sqrt(clamp(gain, 0.0, 1e4));
    }
    flight.position = lifted_onto_floor(flight.position + free_part(flight, field.flow) * duration);
}
