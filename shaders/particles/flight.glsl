// Exact flight under constant acceleration and linear drag, with bounces on the floor.

#include "particles/spawn.glsl"

const float STILL_FLYING = 1e30;

struct Flight {
    vec3 position, velocity;
    int bounces;
    float landed; // the time at which bouncing gave way to sliding
};

void report_bounce(Particle p, Flight flight, float time);

// dv/dt = acceleration - drag * v. The series keeps small drag from cancelling away.
void coast(inout vec3 position, inout vec3 velocity, vec3 acceleration, float drag, float time) {
    float x = drag * time;
    float second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
    float first = 1.0 - x * second;
    if (x >= 0.25) {
        first = (1.0 - exp(-x)) / x;
        second = (1.0 - first) / x;
    }
    position += (velocity * first + acceleration * (second * time)) * time;
    velocity += (acceleration - drag * velocity) * (first * time);
}

// After these a particle lies down, which bounds the cost of an endless life.
const int MOST_BOUNCES = 1000;

float height_above_floor(vec3 position) {
    return dot(position - emitter.floor_position.xyz, emitter.floor_normal.xyz);
}

vec3 lifted_onto_floor(vec3 position) {
    return traits.has_floor
               ? position - emitter.floor_normal.xyz * min(height_above_floor(position), 0.0)
               : position;
}

vec3 along_floor(vec3 v) {
    return v - emitter.floor_normal.xyz * dot(v, emitter.floor_normal.xyz);
}

// Returns `limit` or more for no hit.
float time_to_floor(Flight flight, vec3 acceleration, float drag, float limit) {
    vec3 up = emitter.floor_normal.xyz;
    float start_height = max(height_above_floor(flight.position), 0.0);
    float rise = dot(flight.velocity, up), press = -dot(acceleration, up);
    float square = rise * rise + 2.0 * press * start_height;
    float impact = sqrt(max(square, 0.0));
    float time =
        rise > 0.0 ? (rise + impact) / press : 2.0 * start_height / max(impact - rise, 1e-20);
    bool missed = square < 0.0 || (rise >= 0.0 && press <= 0.0);
    if (!HAS(drag))
        return missed ? STILL_FLYING : time;
    // The height bends only one way, so from the time without drag Newton's method cannot stray.
    time = missed ? 0.0 : min(time, limit);
    bool searching;
    int turn = 0;
    do {
        vec3 moved = vec3(0), velocity = flight.velocity;
        coast(moved, velocity, acceleration, drag, time);
        float height = start_height + dot(moved, up);
        float descent = -dot(velocity, up);
        missed = missed || (height > 0.0 && (time >= limit || descent <= 0.0));
        float correction = height / max(descent, 1e-12);
        time = max(time + correction, 0.0);
        searching = !missed && abs(correction) > 1e-5 * time;
    } while (++turn < 24 && searching);
    return missed ? STILL_FLYING : time;
}

// Takes a flight that is `time` into its path to its last bounce within `duration`.
// Returns the seconds that this took.
float bounce(Particle p, inout Flight flight, vec3 acceleration, float time, float duration) {
    if (!traits.has_floor)
        return 0.0;
    vec3 up = emitter.floor_normal.xyz;
    float drag = p.drag;
    float press = -dot(acceleration, up);
    if (press <= 0.0)
        flight.landed = STILL_FLYING;
    float flown = 0.0;
    bool hit;
    do {
        float hop = time_to_floor(flight, acceleration, drag, duration - flown);
        hit = flight.landed == STILL_FLYING && hop < duration - flown;
        if (hit) {
            coast(flight.position, flight.velocity, acceleration, drag, hop);
            flown += hop;
            float rebound =
                -dot(flight.velocity, up) * clamp(DRAW(floor_bounce, p.birth).x, 0.0, 1.0);
            // Hops of under a fiftieth of a second would come ever faster without end.
            bool lands = press > 0.0 && (rebound < press * 0.01 || flight.bounces >= MOST_BOUNCES);
            flight.velocity =
                along_floor(flight.velocity) * (1.0 - DRAW(floor_friction, p.birth).x);
            flight.velocity += up * (lands ? 0.0 : max(rebound, 1e-6));
            flight.landed = lands ? time + flown : STILL_FLYING;
            if (traits.on_bounce)
                report_bounce(p, flight, time + flown);
            flight.bounces++;
        }
    } while (hit && press > 0.0 && flight.landed == STILL_FLYING);
    return flown;
}

// What is left of a push once the floor has taken its part.
vec3 free_part(Flight flight, vec3 push) {
    return !traits.has_floor || flight.landed == STILL_FLYING ? push : along_floor(push);
}

// Sliding loses speed as twenty hits a second would.
float sliding_drag(Particle p, Flight flight) {
    float kept = clamp(1.0 - DRAW(floor_friction, p.birth).x, 1e-4, 1.0);
    return !traits.has_floor || flight.landed == STILL_FLYING ? 0.0 : -20.0 * log(kept);
}

// Flies or slides on, with no bounce on the way.
void glide(Particle p, inout Flight flight, vec3 acceleration, float duration) {
    coast(flight.position, flight.velocity, free_part(flight, acceleration),
          p.drag + sliding_drag(p, flight), duration);
}

Flight launch(Particle p) {
    return Flight(lifted_onto_floor(p.position), p.velocity, 0, STILL_FLYING);
}
