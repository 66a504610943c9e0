// From an invocation's number to a particle as it was born.
//
// Particles come in runs of up to `run_length`, evenly spaced in time. A run's texels:
//   0  key, index of its first particle, count, and a number that it keeps from frame to frame
//   1  that particle's age, seconds between births, that particle's clock (two numbers)
//   2  origin   3  velocity   4  tint   (from the parent, for a sub-emitter)

#include "particles/shapes.glsl"

layout(binding = FETCH_INPUT) uniform usamplerBuffer runs;

uniform int first_particle;
uniform int particle_count;
uniform int run_length;

// A particle lives while 0 <= age < lifetime; this keeps rounding from deciding a tie.
const float TIE_BREAK = 2e-6;

struct Particle {
    bool exists;
    uint ordinal; // holds from frame to frame, and finds its kept state
    Birth birth;
    float age; // at the frame's time; may lie outside its life
    float lifetime;
    vec3 origin; // the emitter's place
    vec3 position, velocity;
    vec3 tint;
};

vec4 run_texel(int run, int texel) {
    return uintBitsToFloat(texelFetch(runs, run * RUN_TEXELS + texel));
}

vec3 launch_direction(Birth birth, ShapePoint point, vec4 rotation) {
#if OUTWARD
    vec3 axis = unit_or_zero(rotate(rotation, point.outward));
#elif LOCAL_SPACE
    vec3 axis = unit_or_zero(rotate(rotation, DIRECTION(birth)));
#else
    vec3 axis = unit_or_zero(DIRECTION(birth));
#endif
#if HAS_SPREAD
    vec3 in_cone = random_on_cap(birth.key, FOR_CONE, versine(radians(SPREAD(birth).x)));
    return axis == vec3(0) ? axis : frame_about(axis) * in_cone;
#else
    return axis;
#endif
}

// `number` counts from first_particle.
Particle spawn(int number) {
    int run = (first_particle + number) / run_length;
    int within = first_particle + number - run * run_length;
    uvec4 identity = texelFetch(runs, run * RUN_TEXELS);
    vec4 timing = run_texel(run, 1);
    float delay = float(within) * timing.y;

    Particle p;
    p.exists = number < particle_count && within < int(identity.z);
    p.ordinal = identity.w * uint(run_length) + uint(within);
    p.birth = Birth(hash_child(identity.x, identity.y + uint(within)), later(timing.zw, delay));
    p.age = timing.x - delay;
    p.lifetime = LIFETIME(p.birth).x;
    p.origin = POSITION(p.birth) + FOLLOW(p.birth);
    vec3 carried = POSITION_SLOPE(p.birth) + FOLLOW_SLOPE(p.birth);
#if HAS_PARENT
    p.origin += run_texel(run, 2).xyz;
    carried += run_texel(run, 3).xyz;
#endif
    vec4 rotation = HAS_ROTATION == 1 ? from_angles(ROTATION(p.birth)) : vec4(0, 0, 0, 1);
    ShapePoint point = shape_point(p.birth);
    p.position = p.origin + rotate(rotation, point.position);
    p.velocity = launch_direction(p.birth, point, rotation) * SPEED(p.birth).x +
                 carried * INHERIT_VELOCITY(p.birth).x + WIND(p.birth);
    p.tint = point.tint;
#if INHERIT_COLOR
    p.tint *= run_texel(run, 4).rgb;
#endif
    if (HAS_COLOR_SCATTER == 1)
        p.tint *=
            mix(vec3(1), 0.5 + 0.5 * random_direction(p.birth.key, FOR_SCATTER), COLOR_SCATTER.x);
    return p;
}
