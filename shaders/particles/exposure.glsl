// The part of a particle's life that one frame sees, or one piece of that.

#include "common/camera.glsl"
#include "particles/path.glsl"

// One of `count` equal parts of the time for which a particle is seen.
struct Piece {
    int particle, index, count;
    bool has_shape; // a mesh that is drawn as one
};

// Each vector holds a start, a middle and an end.
struct Exposure {
    vec3 ages, moments;
    float seconds;
    float share; // of the time that the shutter is open
    mat3 places; // in the element's space
    mat3 eyes;
    vec3 velocity;
    float landed;
};

// What is born at time 0 is whole in the first frame. In a loop, that is only for what covers and
// hands over to its own next life there, since two halves would not cover as one does.
bool is_seen_from_zero(Particle p) {
    bool born_then = abs(p.age - stage.age_from_zero) < TIE_BREAK;
#if SCENE_LOOPS
    float slack = 1e-5 * PERIOD.x;
    return COVERS == 1 && abs(p.lifetime - PERIOD.x) < slack &&
           (born_then || abs(p.age - stage.age_from_zero - PERIOD.x) < slack);
#else
    return born_then;
#endif
}

// Fills in the times. Clears p.exists for a particle that the frame does not see.
Exposure expose(inout Particle p, Piece piece) {
    Exposure e;
    e.velocity = vec3(0);
#if MOTION_BLUR
    vec2 open = is_seen_from_zero(p) ? stage.shutter_from_zero : stage.shutter;
    // From the parts cut off, as the difference of two large ages would be coarse.
    vec2 alive = clamp((vec2(-p.age, p.lifetime - p.age) - open.x) / (open.y - open.x), 0.0, 1.0);
    e.share = (alive.y - alive.x) / float(piece.count);
    e.seconds = e.share * (open.y - open.x);
    e.moments = alive.x + e.share * (float(piece.index) + vec3(0, 0.5, 1));
    e.ages = clamp(p.age + mix(open.xxx, open.yyy, e.moments), 0.0, max(p.lifetime, 0.0));
    p.exists = p.exists && e.share > 0.0 && p.lifetime > 0.0;
#else
    e.share = 1.0;
    e.seconds = 0.0;
    e.moments = vec3(0.5);
    e.ages = vec3(max(p.age, 0.0));
    p.exists =
        p.exists && p.age + TIE_BREAK >= 0.0 && p.age + TIE_BREAK < p.lifetime && p.lifetime > 0.0;
#endif
    return e;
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
    for (int end = 0; end < 3; end++)
        e.eyes[end] = to_eye(e.places[end], e.moments[end]);
}

vec3 velocity_at(Particle p, Cursor cursor, float age) {
    age = clamp(age - GLANCE / 2.0, 0.0, max(p.lifetime - GLANCE, 0.0));
    vec3 earlier = position_at(p, cursor, age);
    return (position_at(p, cursor, age + GLANCE) - earlier) / GLANCE;
}
