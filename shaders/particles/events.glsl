// Turns the events in parent particles' lives into the runs that a sub-emitter spawns from.

#include "particles/appearance.glsl"
#include "particles/path.glsl"

// Cleared beforehand, so an event that is not written gives nothing.
STORED(STORE_OUTPUT, uvec4, child_runs);

int parent_number = 0;
int first_event = 0; // the oldest that this frame may need

// An event keeps its ordinal from frame to frame, so that its children keep their states.
void write_event(Particle p, int event, float age, vec3 position, vec3 velocity) {
    float since = p.age - age;
    if (!p.exists || since < work.newest || since > work.oldest)
        return;
    int run = (parent_number * work.events_per_parent + event - first_event) * RUN_TEXELS;
    vec2 clock = later(p.birth.clock, age + work.child_delay);
    child_runs[run] =
        uvec4(hash_child(work.child_key ^ p.birth.key, uint(event)), 0, work.child_count,
              p.ordinal * uint(work.events_per_parent) + uint(event % work.events_per_parent));
    child_runs[run + 1] =
        floatBitsToUint(vec4(since - work.child_delay, work.child_interval, clock));
    child_runs[run + 2] =
        floatBitsToUint(vec4(position, traits.drifts ? run_texel(p.run, 2).w : 0.0));
    if (traits.gives_velocity)
        child_runs[run + 3] = floatBitsToUint(vec4(velocity, 0));
    if (traits.gives_color || traits.drifts)
        child_runs[run + 4] = floatBitsToUint(vec4(traits.gives_color ? color_at(p, age) : vec3(0),
                                                   traits.drifts ? run_texel(p.run, 4).w : 0.0));
    if (traits.drifts) {
        child_runs[run + 5] = floatBitsToUint(p.drift.place);
        child_runs[run + 6] = floatBitsToUint(p.drift.turn);
    }
}

void write_event_at(Particle p, inout Cursor cursor, int event, float age) {
    float earlier_age = traits.gives_velocity ? max(age - GLANCE, 0.0) : age;
    vec3 earlier = position_at(p, cursor, earlier_age), velocity = vec3(0);
    Cursor ahead = cursor;
    if (traits.gives_velocity)
        velocity = (position_at(p, ahead, earlier_age + GLANCE) - earlier) / GLANCE;
    write_event(p, event, age, earlier + velocity * (age - earlier_age), velocity);
}

void report_bounce(Particle p, Flight flight, float time) {
    if (flight.bounces < MOST_BOUNCE_EVENTS && time < p.lifetime)
        write_event(p, flight.bounces, time,
                    carried_by_emitter(p, displaced(p, flight, time), time), flight.velocity);
}

void write_traced_bounces(Particle p) {
    int event = 0;
    do {
        int address = int(p.path.x) + event * BOUNCE_TEXELS;
        vec4 hit = traced_texel(address);
        if (event < int(p.path.y) && hit.w < p.lifetime)
            write_event(p, event, hit.w, hit.xyz, traced_texel(address + 1).xyz);
    } while (++event < min(int(p.path.y), MOST_BOUNCE_EVENTS));
}

// One of `shares` equal parts of the events along a life.
void write_life_events(inout Particle p, Cursor cursor, int part, int shares) {
    int share = (work.events_per_parent + shares - 1) / shares;
    first_event = int(max(p.age - work.oldest, 0.0) * work.child_rate);
    int event = first_event + part * share;
    int end = min(event + share, first_event + work.events_per_parent);
    do {
        float age = float(event) / work.child_rate;
        p.exists = p.exists && age < min(p.death, work.child_duration) - TIE_BREAK &&
                   age <= p.age - work.newest && event < end;
        write_event_at(p, cursor, event, age);
    } while (++event < end && p.exists);
}

void find_events(int number) {
    int shares = (work.events_per_parent + EVENTS_PER_INVOCATION - 1) / EVENTS_PER_INVOCATION;
    parent_number = number / shares;
    Particle p = conceive(parent_number);
    p.exists =
        p.exists && p.lifetime > 0.0 && p.age >= work.newest && p.age <= p.death + work.oldest;
    if (traits.on_birth)
        p.exists = p.exists && p.age <= work.oldest;
    if (traits.on_death)
        p.exists = p.exists && p.age >= p.death + work.newest;
    if (SKIPS_WORK && !p.exists)
        return;
    give_birth(p);
    Cursor cursor = first_cursor(p);
    float last_age = p.exists ? min(p.age - work.newest, p.lifetime) : 0.0;
    if (traits.on_birth || traits.on_death)
        write_event_at(p, cursor, 0, traits.on_death ? p.death : 0.0);
    else if (traits.on_life)
        write_life_events(p, cursor, number % shares, shares);
    else if (traits.is_traced)
        write_traced_bounces(p);
    else if (traits.is_stepped)
        // Whole steps only, so that a bounce is the same in every frame that shows its children.
        step_to(p, cursor, p.exists ? steps_in(last_age) + 1 : 0);
    else
        bounce(p, cursor.flight, p.acceleration, 0.0, last_age);
    report_overrun();
}
