// The part of a particle's life that one frame sees.

#include "common/stage.glsl"
#include "particles/path.glsl"

struct Exposure {
    vec3 ages;   // at its start, middle and end
    float share; // of the time that the shutter is open
    mat3 places; // in the world, at those ages
    vec3 velocity;
    float landed;
};

// Clears p.exists for a particle that the frame does not see.
vec3 exposed_ages(inout Particle p, out float share) {
#if MOTION_BLUR
    vec2 ends = clamp(p.age + vec2(-0.5, 0.5) * stage.shutter, 0.0, p.lifetime);
    // From the parts cut off, as the difference of two large ages would be coarse.
    vec2 cut = max(0.5 + vec2(-p.age, p.age - p.lifetime) / stage.shutter, 0.0);
    share = 1.0 - cut.x - cut.y;
    p.exists = p.exists && share > 0.0 && p.lifetime > 0.0;
    return vec3(ends.x, (ends.x + ends.y) / 2.0, ends.y);
#else
    share = 1.0;
    p.exists =
        p.exists && p.age + TIE_BREAK >= 0.0 && p.age + TIE_BREAK < p.lifetime && p.lifetime > 0.0;
    return vec3(max(p.age, 0.0));
#endif
}

// Fills in where the particle goes at e.ages.
void trace(Particle p, Cursor cursor, inout Exposure e) {
#if MOTION_BLUR
    int i = 0;
    do {
        e.places[0] = e.places[1];
        e.places[1] = e.places[2];
        e.places[2] = position_at(p, cursor,
                                  i == 0   ? e.ages.x
                                  : i == 1 ? e.ages.y
                                           : e.ages.z,
                                  e.landed);
    } while (++i < 3);
#else
    vec3 place = position_at(p, cursor, e.ages.y, e.landed);
    e.places = mat3(place, place, place);
#endif
}

vec3 velocity_at(Particle p, Cursor cursor, float age) {
    age = clamp(age - GLANCE / 2.0, 0.0, max(p.lifetime - GLANCE, 0.0));
    vec3 earlier = position_at(p, cursor, age);
    return (position_at(p, cursor, age + GLANCE) - earlier) / GLANCE;
}

mat3 eye_places(Particle p, Exposure e) {
    return mat3(to_eye(e.places[0], e.ages.x - p.age), to_eye(e.places[1], e.ages.y - p.age),
                to_eye(e.places[2], e.ages.z - p.age));
}

// How many straight pieces follow the path to a quarter of a pixel.
int blur_segments_for(Particle p, Exposure e) {
    mat3 eye = eye_places(p, e);
    float bend = distance(2.0 * to_pixel(eye[1]), to_pixel(eye[0]) + to_pixel(eye[2])) / 2.0;
    // Three points cannot show whole turns.
    float turned = abs(ORBIT_SPEED(p.birth).x) * (e.ages.z - e.ages.x);
    float wanted = ceil(max(sqrt(4.0 * bend), turned / 20.0));
    vec2 outside = abs(to_pixel(eye[1]) / stage.canvas_size - 0.5);
    bool seen = p.exists && -eye[1].z > stage.near && max(outside.x, outside.y) < 1.0;
    return seen && wanted > 1.0 ? int(min(wanted, MOST_BLUR_SEGMENTS)) : 1;
}
