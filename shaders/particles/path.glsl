// Where a particle is at any age. Trails, motion blur and sub-emitters all ask here.

#include "particles/forces.glsl"

// What an invocation tells render/particles/spawner.c.
layout(std430, binding = STORE_FEEDBACK) buffer Feedback {
    uint split;     // some particle wants to be drawn in pieces
    uint unsettled; // some particle has steps still to take
    uint overrun;   // the driver cut a loop short
}
feedback;

// A place on the path from which later ages can be reached: a step of the lattice or, without
// forces, a bounce.
struct Cursor {
    Flight flight;
    int steps;
    float time; // of the bounce
};

// Cursors kept between frames: position and steps, velocity and bounces, landing time and a tag.
layout(binding = FETCH_EXTRA) uniform usamplerBuffer states;
uniform uint state_mask;

int state_address(Particle p) {
    return int(p.ordinal & state_mask) * STATE_TEXELS;
}

Cursor cursor_at_birth(Particle p) {
    return Cursor(launch(p), 0, 0.0);
}

// With forces, particles/settle.comp has left it just before the first age that will be asked for.
Cursor first_cursor(Particle p) {
#if STEPPED
    uvec4 a = texelFetch(states, state_address(p));
    uvec4 b = texelFetch(states, state_address(p) + 1);
    float landed = uintBitsToFloat(texelFetch(states, state_address(p) + 2).x);
    return Cursor(Flight(uintBitsToFloat(a.xyz), uintBitsToFloat(b.xyz), int(b.w), landed),
                  int(a.w), 0.0);
#else
    return cursor_at_birth(p);
#endif
}

// How far along its path, in seconds, a particle of this age has come.
float path_time(Particle p, float age) {
    if (REVERSED == 1)
        age = p.lifetime - age;
#if HAS_EASE
    age = p.lifetime * curve_at(EASE_TABLE, age / p.lifetime).x;
#endif
    return age;
}

int steps_in(float time) {
    return int(time / STEP.x);
}

// llvmpipe runs a `for` body once more than asked, with every lane masked; a `do` it does not.
void step_to(Particle p, inout Cursor cursor, int steps) {
    do {
        if (cursor.steps < steps)
            take_step(p, cursor.flight, cursor.steps++, STEP.x);
    } while (cursor.steps < steps);
}

// Turbulence pushes further as a particle ages, but only so far: the pattern keeps changing, and an
// ever longer push would swing ever faster.
float stirred_seconds(float time) {
    return time < 2.5 ? time : 3.5 - exp(2.5 - time);
}

// A particle that is bound for the floor must meet it where its flight does, so what pushes it
// up or down fades away there.
vec3 kept_to_floor(Particle p, vec3 flown, vec3 pushed) {
#if HAS_FLOOR
    vec3 up = FLOOR_NORMAL.xyz;
    bool falls = STEPPED == 1 || min(dot(steady_acceleration(p), up), dot(p.velocity, up)) < 0.0;
    float lift = dot(pushed - flown, up);
    float nearness = 1.0 - clamp(height_above_floor(flown) / max(3.0 * abs(lift), 1e-20), 0.0, 1.0);
    pushed -= up * (falls ? lift * nearness * nearness : 0.0);
#endif
    return lifted_onto_floor(pushed);
}

// The motions that have a closed form and ride on top of the flight.
vec3 displaced(Particle p, Flight flight, float time) {
    vec3 position = flight.position;
    time = min(time, flight.landed);
#if HAS_POLYNOMIAL
    vec3 weights = POLYNOMIAL(p.birth) * vec3(time, time * time, time * time * time);
    position += mat3(random_direction(p.birth.key, FOR_POLYNOMIAL),
                     random_direction(p.birth.key, FOR_POLYNOMIAL + 2u),
                     random_direction(p.birth.key, FOR_POLYNOMIAL + 4u)) *
                weights;
#endif
#if HAS_ORBIT_SPEED
    vec4 turn = about_axis(ORBIT_AXIS.xyz, ORBIT_SPEED(p.birth).x * time);
    position = p.origin + rotate(turn, position - p.origin);
#endif
#if HAS_TURBULENCE_STRENGTH
    // Each octave reads the noise where the last one left the particle, which draws out wisps.
    float push = TURBULENCE_STRENGTH(p.birth).x * stirred_seconds(time);
    vec2 clock = later(p.birth.clock, time);
    float size = TURBULENCE.x, speed = TURBULENCE.y;
    position += push * curl_noise(position / size, clock, speed);
    if (OCTAVES > 1)
        position += push * 0.45 * curl_noise(position.yzx * 2.1 / size, clock, speed * 1.5).zxy;
    if (OCTAVES > 2)
        position += push * 0.2 * curl_noise(position.zxy * 4.3 / size, clock, speed * 2.2).yzx;
    if (OCTAVES > 3)
        position += push * 0.09 * curl_noise(position * -8.9 / size, clock, speed * 3.3);
#endif
    return kept_to_floor(p, flight.position, position);
}

// Ages must not fall from one call to the next on the same cursor.
vec3 position_at(Particle p, inout Cursor cursor, float age, out float landed) {
    float time = path_time(p, age);
#if STEPPED
    step_to(p, cursor, p.exists ? steps_in(time) : 0);
    Flight flight = cursor.flight;
    take_step(p, flight, cursor.steps, max(time - float(cursor.steps) * STEP.x, 0.0));
#else
    if (HAS_FLOOR == 1 && (REVERSED == 1 || HAS_EASE == 1) && time < cursor.time)
        cursor = cursor_at_birth(p);
    cursor.time += bounce(p, cursor.flight, steady_acceleration(p), cursor.time,
                          p.exists ? time - cursor.time : 0.0);
    Flight flight = cursor.flight;
    glide(p, flight, steady_acceleration(p), time - cursor.time);
#endif
    landed = flight.landed;
    return displaced(p, flight, time);
}

vec3 position_at(Particle p, inout Cursor cursor, float age) {
    float landed;
    return position_at(p, cursor, age, landed);
}

// Velocities are measured over this many seconds.
const float GLANCE = 1.0 / 256.0;

// llvmpipe ends every loop at once after 65,535 turns in all; this one shows whether it has.
void report_overrun() {
#if STEPPED || HAS_FLOOR
    int turns = 0;
    do
        turns++;
    while (turns <= min(run_length, 1));
    if (turns < 2)
        feedback.overrun = 1u;
#endif
}
