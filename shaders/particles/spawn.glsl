// From an invocation's number to a particle as it was born.
//
// Particles come in runs of up to work.run_length, evenly spaced in time. A run's texels:
//   0  key, index of its first particle, count, and a number that it keeps from frame to frame
//   1  that particle's age, seconds between births, that particle's clock (two numbers)
//   2  origin   3  velocity   4  tint   (from the parent, for a sub-emitter)
//   5, 6  the Pose of an effect that moves and is not attached, as the first of its line was born
//
// The w of 2 and of 4 add up to when that was.

#include "particles/shapes.glsl"
#include "particles/sweep.glsl"

FETCHED(FETCH_INPUT, usamplerBuffer, runs);

// A particle lives while 0 <= age < lifetime; this keeps rounding from deciding a tie.
const float TIE_BREAK = 2e-6;

struct Pose {
    vec4 place; // w is the scale
    vec4 turn;
};

struct Particle {
    bool exists;
    int run;
    int index;    // among all the runs' particles
    uvec4 path;   // see traced.glsl
    float delay;  // since the first of its run
    uint ordinal; // holds from frame to frame, and finds its kept state
    uint number;  // within its spell of emission
    Birth birth;
    Birth placing; // when the emitter's place counts for it
    ShapePoint point;
    float age; // at the frame's time; may lie outside its life
    float lifetime;
    float death; // sooner, if a holdout kills it
    // It shows between these: beyond its life while it stands, or if a loop has always shown it.
    float first_age, last_age;
    vec3 origin;   // the emitter's place
    vec4 rotation; // and its turn
    vec3 position, velocity;
    vec3 acceleration;
    float drag;
    vec3 tint;
    Pose drift;
};

vec4 run_texel(int run, int texel) {
    return uintBitsToFloat(texelFetch(runs, run * RUN_TEXELS + texel));
}

vec3 launch_direction(Birth birth, ShapePoint point, vec4 rotation) {
    vec3 axis = traits.outward ? point.outward : DRAW(direction, birth);
    if (HAS(rotation) && (traits.outward || traits.local_space))
        axis = rotate(rotation, axis);
    axis = unit_or_zero(axis);
    if (!HAS(spread))
        return axis;
    vec3 in_cone = random_on_cap(birth.key, FOR_CONE, versine(radians(DRAW(spread, birth).x)));
    return axis == vec3(0) ? axis : frame_about(axis) * in_cone;
}

vec3 emitter_place(Birth birth) {
    return DRAW(position, birth) + DRAW(follow, birth);
}

vec4 emitter_turn(Birth birth) {
    return HAS(rotation) ? from_angles(DRAW(rotation, birth)) : vec4(0, 0, 0, 1);
}

// Puts its birth off until the sweep reaches it.
void await_turn(inout Particle p) {
    p.point = shape_point(p.birth, p.number);
    float turn = sweep_turn(p.point.position, p.birth.key);
    // One that never flies must still stand.
    if (traits.holds)
        p.last_age = p.lifetime = max(p.lifetime, 1e-9);
    float wait = turn * emitter.sweep_seconds;
    if (traits.holds)
        wait += traits.is_reversed ? emitter.longest_life - p.lifetime : emitter.hold_seconds;
    p.birth.clock = later(p.birth.clock, wait);
    p.age -= wait;
    if (!traits.holds) {
        p.placing = p.birth;
        p.delay += wait;
    } else if (traits.is_reversed) {
        p.last_age += (1.0 - turn) * emitter.sweep_seconds + emitter.hold_seconds;
    } else {
        p.first_age = -wait;
    }
}

// Only its identity and its times. `number` counts from first_particle.
Particle conceive(int number) {
    int run = (work.first_particle + number) / work.run_length;
    int within = work.first_particle + number - run * work.run_length;
    uvec4 identity = texelFetch(runs, run * RUN_TEXELS);
    vec4 timing = run_texel(run, 1);

    Particle p;
    p.run = run;
    p.index = work.first_particle + number;
    p.delay = float(within) * timing.y;
    p.exists = number < work.particle_count && within < int(identity.z);
    p.ordinal = identity.w * uint(work.run_length) + uint(within);
    p.number = identity.y + uint(within);
    p.birth = Birth(hash_child(identity.x, p.number), later(timing.zw, p.delay));
    // Each spell begins at another point.
    if (traits.on_points)
        p.number += identity.x >> 8;
    p.placing = p.birth;
    p.age = timing.x - p.delay;
    p.lifetime = DRAW(lifetime, p.birth).x;
    bool always_there = traits.is_forever_in_loop && p.birth.clock == vec2(0);
    p.first_age = always_there && !traits.sweeps ? -1e9 : 0.0;
    p.last_age = p.lifetime;
    if (traits.sweeps)
        await_turn(p);
    p.death = p.lifetime;
    p.path = uvec4(0);
    if (traits.is_traced) {
        p.path = texelFetch(runs, work.first_path + p.index);
        p.exists = p.exists && p.path.y > 0u;
        p.death = min(p.lifetime, uintBitsToFloat(p.path.z));
        p.last_age = p.death < p.lifetime ? p.death : p.last_age;
    }
    return p;
}

// Where an animated shape has its place of birth, which way is out there, and how fast it moves.
vec3 spot_texel(Particle p, int texel) {
    return uintBitsToFloat(texelFetch(runs, work.first_spot + p.index * SPOT_TEXELS + texel)).xyz;
}

vec3 size_at_birth(Particle p) {
    vec3 size = abs(DRAW(size, p.birth));
    return traits.is_mesh ? size : vec3(size.xy, min(size.x, size.y));
}

// Fills in the rest.
void give_birth(inout Particle p) {
    p.origin = emitter_place(p.placing);
    vec3 carried = SLOPE(position, p.birth) + SLOPE(follow, p.birth);
    if (traits.has_parent || traits.drifts) {
        vec4 velocity = run_texel(p.run, 3); // w is 1 for that of a moving effect
        p.origin += run_texel(p.run, 2).xyz;
        carried += velocity.xyz;
        if (traits.drifts)
            p.origin += velocity.xyz * (velocity.w * p.delay);
    }
    p.drift = traits.drifts ? Pose(run_texel(p.run, 5), run_texel(p.run, 6))
                            : Pose(vec4(0, 0, 0, 1), vec4(0, 0, 0, 1));
    p.rotation = emitter_turn(p.placing);
    if (traits.on_rig) {
        vec3 size = DRAW(shape_size, p.birth);
        p.point =
            ShapePoint(spot_texel(p, 0) * size, spot_texel(p, 1) * size.yzx * size.zxy, vec4(1));
        carried += rotate(p.rotation, spot_texel(p, 2) * size);
    } else if (!traits.sweeps) {
        p.point = shape_point(p.birth, p.number);
    }
    ShapePoint point = p.point;
    p.position = p.origin + (HAS(rotation) ? rotate(p.rotation, point.position) : point.position);
    vec3 wind = DRAW(wind, p.birth);
    p.velocity = carried * DRAW(inherit_velocity, p.birth).x + wind;
    if (HAS(speed))
        p.velocity += launch_direction(p.birth, point, p.rotation) * DRAW(speed, p.birth).x;
    // Drag pulls the velocity towards the wind's, which is the same as an extra acceleration.
    p.drag = DRAW(drag, p.birth).x;
    p.acceleration = DRAW(gravity, p.birth) + p.drag * wind;
    p.tint = traits.takes_tint ? point.tint.rgb : vec3(1);
    if (traits.inherits_color)
        p.tint *= run_texel(p.run, 4).rgb;
    if (traits.scatters_color)
        p.tint *= mix(vec3(1), 0.5 + 0.5 * random_direction(p.birth.key, FOR_SCATTER),
                      emitter.color_scatter);
}
