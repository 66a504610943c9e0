// Where a particle is at any age. Trails, motion blur and sub-emitters all ask here.

#include "particles/forces.glsl"
#include "particles/traced.glsl"

// What an invocation tells render/particles/kernel.c, which has these as Feedback.
STORED(STORE_FEEDBACK, uint, feedback);
const int WANTS_PIECES = 0, IS_UNSETTLED = 1, WAS_CUT_SHORT = 2;

// A place on the path from which later ages can be reached: a step of the lattice or, without
// forces, a bounce.
struct Cursor {
    Flight flight;
    int steps;
    float time; // of the bounce
};

// Cursors kept between frames: position and steps, velocity and bounces, landing time and a tag.
FETCHED(FETCH_EXTRA, usamplerBuffer, states);

int state_address(Particle p) {
    return int(p.ordinal & work.state_mask) * STATE_TEXELS;
}

Cursor cursor_at_birth(Particle p) {
    return Cursor(launch(p), 0, 0.0);
}

// With forces, particles/settle.comp has left it just before the first age that will be asked for.
Cursor first_cursor(Particle p) {
    if (!traits.is_stepped)
        return cursor_at_birth(p);
    uvec4 a = texelFetch(states, state_address(p));
    uvec4 b = texelFetch(states, state_address(p) + 1);
    float landed = uintBitsToFloat(texelFetch(states, state_address(p) + 2).x);
    return Cursor(Flight(uintBitsToFloat(a.xyz), uintBitsToFloat(b.xyz), int(b.w), landed),
                  int(a.w), 0.0);
}

// How far along its path, in seconds, a particle of this age has come.
float path_time(Particle p, float age) {
    if (traits.holds)
        age = clamp(age, 0.0, p.lifetime);
    if (traits.is_forever)
        age = max(age, 0.0);
    if (traits.is_reversed)
        age = p.lifetime - age;
    if (traits.has_ease)
        age = p.lifetime * curve_at(emitter.ease_table, age / p.lifetime).x;
    return age;
}

int steps_in(float time) {
    return int(time / emitter.step);
}

// llvmpipe runs a `for` body once more than asked, with every lane masked; a `do` it does not.
void step_to(Particle p, inout Cursor cursor, int steps) {
    do {
        if (cursor.steps < steps)
            take_step(p, cursor.flight, cursor.steps++, emitter.step);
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
    if (!traits.has_floor)
        return pushed;
    vec3 up = emitter.floor_normal.xyz;
    bool falls = traits.is_stepped || min(dot(p.acceleration, up), dot(p.velocity, up)) < 0.0;
    float lift = dot(pushed - flown, up);
    float nearness = 1.0 - clamp(height_above_floor(flown) / max(3.0 * abs(lift), 1e-20), 0.0, 1.0);
    pushed -= up * (falls ? lift * nearness * nearness : 0.0);
    return lifted_onto_floor(pushed);
}

vec4 orbit_turn(Particle p, float time) {
    return HAS(orbit_speed)
               ? about_axis(emitter.orbit_axis.xyz, DRAW(orbit_speed, p.birth).x * time)
               : vec4(0, 0, 0, 1);
}

// The motions that have a closed form and ride on top of the flight.
vec3 displaced(Particle p, Flight flight, float time) {
    vec3 position = flight.position;
    time = min(time, flight.landed);
    if (HAS(polynomial)) {
        vec3 weights = DRAW(polynomial, p.birth) * vec3(time, time * time, time * time * time);
        position += mat3(random_direction(p.birth.key, FOR_POLYNOMIAL),
                         random_direction(p.birth.key, FOR_POLYNOMIAL + 2u),
                         random_direction(p.birth.key, FOR_POLYNOMIAL + 4u)) *
                    weights;
    }
    if (HAS(orbit_speed))
        position = p.origin + rotate(orbit_turn(p, time), position - p.origin);
    if (HAS(turbulence)) {
        // Each octave reads the noise where the last one left the particle, which draws out wisps.
        float push = DRAW(turbulence, p.birth).x * stirred_seconds(time);
        vec2 clock = later(p.birth.clock, time);
        float size = emitter.eddy_size, speed = emitter.eddy_speed;
        position += push * curl_noise(position / size, clock, speed);
        if (forms.octaves > 1)
            position += push * 0.45 * curl_noise(position.yzx * 2.1 / size, clock, speed * 1.5).zxy;
        if (forms.octaves > 2)
            position += push * 0.2 * curl_noise(position.zxy * 4.3 / size, clock, speed * 2.2).yzx;
        if (forms.octaves > 3)
            position += push * 0.09 * curl_noise(position * -8.9 / size, clock, speed * 3.3);
    }
    return kept_to_floor(p, flight.position, position);
}

Birth at_age(Particle p, float age) {
    return Birth(p.birth.key, later(p.birth.clock, age));
}

// How far an attached particle's emitter has turned since its birth.
vec4 turn_since_birth(Particle p, float age) {
    return traits.is_attached && forms.rotation == FORM_KEYS
               ? then(undoing(p.rotation), emitter_turn(at_age(p, age)))
               : vec4(0, 0, 0, 1);
}

vec3 carried_by_emitter(Particle p, vec3 position, float age) {
    return traits.is_attached ? emitter_place(at_age(p, age)) +
                                    rotate(turn_since_birth(p, age), position - p.origin)
                              : position;
}

// Ages must not fall from one call to the next on the same cursor.
vec3 position_at(Particle p, inout Cursor cursor, float age, out float landed) {
    float time = path_time(p, age);
    if (traits.is_traced) {
        landed = uintBitsToFloat(p.path.w);
        return traced_position(p, time);
    }
    Flight flight;
    if (traits.is_stepped) {
        step_to(p, cursor, p.exists ? steps_in(time) : 0);
        flight = cursor.flight;
        take_step(p, flight, cursor.steps, max(time - float(cursor.steps) * emitter.step, 0.0));
    } else {
        if (traits.has_floor && (traits.is_reversed || traits.has_ease) && time < cursor.time)
            cursor = cursor_at_birth(p);
        cursor.time += bounce(p, cursor.flight, p.acceleration, cursor.time,
                              p.exists ? time - cursor.time : 0.0);
        flight = cursor.flight;
        glide(p, flight, p.acceleration, time - cursor.time);
    }
    landed = flight.landed;
    return carried_by_emitter(p, displaced(p, flight, time), age);
}

vec3 position_at(Particle p, inout Cursor cursor, float age) {
    float landed;
    return position_at(p, cursor, age, landed);
}

// Velocities are measured over this many seconds.
const float GLANCE = 1.0 / 256.0;

// llvmpipe ends every loop at once after 65,535 turns in all; this one shows whether it has.
void report_overrun() {
    if (!traits.is_stepped && !traits.has_floor)
        return;
    int turns = 0;
    do
        turns++;
    while (turns <= min(work.run_length, 1));
    if (turns < 2)
        feedback[WAS_CUT_SHORT] = 1u;
}
