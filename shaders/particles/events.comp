// Turns the events in parent particles' lives into the runs that a sub-emitter spawns from.

#include "particles/appearance.glsl"
#include "particles/path.glsl"

layout(std430, binding = STORE_OUTPUT) writeonly buffer Runs {
    uvec4 child_runs[]; // cleared beforehand, so an event that is not written gives nothing
};

uniform vec2 event_ages; // the newest and oldest events that matter
uniform int events_per_parent;
uniform uvec2 child;       // its key, and its particles for each event
uniform vec4 child_timing; // delay, seconds between births, events a second, duration

int parent_number;
int first_event = 0; // the oldest that this frame may need

// An event keeps its ordinal from frame to frame, so that its children keep their states.
void write_event(Particle p, int event, float age, vec3 position, vec3 velocity) {
    float since = p.age - age;
    if (!p.exists || since < event_ages.x || since > event_ages.y)
        return;
    int run = (parent_number * events_per_parent + event - first_event) * RUN_TEXELS;
    vec2 clock = later(p.birth.clock, age + child_timing.x);
    child_runs[run] = uvec4(hash_child(child.x ^ p.birth.key, uint(event)), 0, child.y,
                            p.ordinal * uint(events_per_parent) + uint(event % events_per_parent));
    child_runs[run + 1] = floatBitsToUint(vec4(since - child_timing.x, child_timing.y, clock));
    child_runs[run + 2].xyz = floatBitsToUint(position);
    if (GIVES_VELOCITY == 1)
        child_runs[run + 3].xyz = floatBitsToUint(velocity);
    if (GIVES_COLOR == 1)
        child_runs[run + 4].xyz = floatBitsToUint(color_at(p, age / p.lifetime));
}

void write_event_at(Particle p, inout Cursor cursor, int event, float age) {
#if GIVES_VELOCITY
    float earlier_age = max(age - GLANCE, 0.0);
    vec3 earlier = position_at(p, cursor, earlier_age);
    Cursor ahead = cursor;
    vec3 velocity = (position_at(p, ahead, earlier_age + GLANCE) - earlier) / GLANCE;
    write_event(p, event, age, earlier + velocity * (age - earlier_age), velocity);
#else
    write_event(p, event, age, position_at(p, cursor, age), vec3(0));
#endif
}

#if REPORTS_BOUNCES
void report_bounce(Particle p, Flight flight, float time) {
    if (flight.bounces < MOST_BOUNCE_EVENTS && time < p.lifetime)
        write_event(p, flight.bounces, time, displaced(p, flight, time), flight.velocity);
}
#endif

void main() {
    int shares = (events_per_parent + EVENTS_PER_INVOCATION - 1) / EVENTS_PER_INVOCATION;
    parent_number = invocation_number() / shares;
    Particle p = spawn(parent_number);
    p.exists =
        p.exists && p.lifetime > 0.0 && p.age >= event_ages.x && p.age <= p.lifetime + event_ages.y;
    Cursor cursor = first_cursor(p);
#if defined(TRIGGER_BIRTH)
    p.exists = p.exists && p.age <= event_ages.y;
    write_event_at(p, cursor, 0, 0.0);
#elif defined(TRIGGER_DEATH)
    p.exists = p.exists && p.age >= p.lifetime + event_ages.x;
    write_event_at(p, cursor, 0, p.lifetime);
#elif defined(TRIGGER_LIFE)
    float rate = child_timing.z;
    int share = (events_per_parent + shares - 1) / shares;
    first_event = int(max(p.age - event_ages.y, 0.0) * rate);
    int event = first_event + (invocation_number() % shares) * share;
    int end = min(event + share, first_event + events_per_parent);
    do {
        float age = float(event) / rate;
        p.exists = p.exists && age < min(p.lifetime, child_timing.w) - TIE_BREAK &&
                   age <= p.age - event_ages.x && event < end;
        write_event_at(p, cursor, event, age);
    } while (++event < end && p.exists);
#elif STEPPED
    // Whole steps only, so that a bounce is the same in every frame that shows its children.
    step_to(p, cursor, p.exists ? steps_in(min(p.age - event_ages.x, p.lifetime)) + 1 : 0);
#else
    bounce(p, cursor.flight, steady_acceleration(p), 0.0,
           p.exists ? min(p.age - event_ages.x, p.lifetime) : 0.0);
#endif
    report_overrun();
}
