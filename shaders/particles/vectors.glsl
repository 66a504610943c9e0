// What a particle gives to the layers of motion, normals and distortion.
// raster/shade_vectors.glsl says what a record holds in each.

#include "particles/pieces.glsl"

// Of its radius: how far a particle of intensity 1 bends the picture, outwards or in ripples.
const float LENS_BEND = 0.08, RIPPLE_BEND = 0.02;
const float RIPPLES_A_SECOND = 2.0;

// In eye space, for one frame, as the camera sees it.
struct Motion {
    vec3 velocity;
    float growth; // in proportion
    vec3 spin;    // its axis, times radians
};

// From the exposure to one frame. It is negative where time runs backwards.
float exposures_a_frame(Exposure e) {
    float moments = e.moments.z - e.moments.x;
    return stage.motion_gain / (abs(moments) > 1e-9 ? moments : 1e-9);
}

// The same for the particle's own time, which is slowed to make it whole in the first frame.
float own_exposures_a_frame(Particle p, Exposure e) {
    vec2 spans = vec2(stage.shutter.y - stage.shutter.x,
                      stage.shutter_from_zero.y - stage.shutter_from_zero.x);
    return exposures_a_frame(e) * (is_seen_from_zero(p) && spans.y > 0.0 ? spans.x / spans.y : 1.0);
}

// Of a point (w = 1) or a direction (w = 0) that changes by `travel` in the exposure.
vec3 velocity_seen(Particle p, Exposure e, vec4 given, vec3 travel) {
    return to_eye(vec4(travel, 0), e.moments.y) * own_exposures_a_frame(p, e) +
           (to_eye(given, 1.0) - to_eye(given, 0.0)) * stage.motion_gain;
}

float size_at(Particle p, Exposure e, int end) {
    vec3 size = e.stands ? vec3(1)
                         : DRAW(size, look_at_age(p, e.ages[end])) *
                               OVER_LIFE(size, e.ages[end] / p.lifetime);
    return max(size.x + size.y, 0.0) * pose_at_moment(p, e.moments[end]).place.w;
}

Motion motion_of(Particle p, Exposure e) {
    Motion motion;
    motion.velocity = velocity_seen(p, e, vec4(e.places[1], 1), e.places[2] - e.places[0]);
    vec2 sizes = vec2(size_at(p, e, 0), size_at(p, e, 2));
    motion.growth =
        2.0 * (sizes.y - sizes.x) / max(sizes.x + sizes.y, 1e-30) * own_exposures_a_frame(p, e) +
        (scale_at(1.0) - scale_at(0.0)) / scale_at(0.5) * stage.motion_gain;
    motion.spin = vec3(0);
    vec4 first_turn = orientation_at(p, e, 0), last_turn = orientation_at(p, e, 2);
    for (int i = 0; i < 3; i++) {
        vec3 first = rotate(first_turn, mat3(1)[i]), last = rotate(last_turn, mat3(1)[i]);
        vec4 axis = vec4((first + last) / 2.0, 0);
        // The others turn in a frame that faces the camera.
        motion.spin += traits.is_mesh || traits.faces_world
                           ? cross(to_eye(axis, 0.5), velocity_seen(p, e, axis, last - first)) /
                                 (2.0 * scale_at(0.5) * scale_at(0.5))
                           : cross(first, last) * (own_exposures_a_frame(p, e) / 2.0);
    }
    return motion;
}

vec4 distortion_of(Particle p, Exposure e, float pixels) {
    return vec4(pixels * (emitter.ripples > 0.0 ? RIPPLE_BEND : LENS_BEND), emitter.ripples,
                random(p.birth.key, FOR_RIPPLES), fract(e.ages.y * RIPPLES_A_SECOND));
}

#define ROUND_NORMALS vec4(0, 0, 1, 0)

vec4 sprite_vector(Particle p, Exposure e, Card card) {
    vec3 eye = e.eyes[1];
    if (show == SHOW_DISTORTION)
        return distortion_of(
            p, e, min(length(card.half_u), length(card.half_v)) * pixels_per_unit_at(eye));
    if (show == SHOW_NORMAL) {
        vec3 normal = unit_or_zero(cross(card.half_u, card.half_v));
        normal *= dot(normal, towards_camera(eye)) < 0.0 ? -1.0 : 1.0;
        return traits.faces_world ? vec4(normal.xy, 0, 0) : ROUND_NORMALS;
    }
    Motion motion = motion_of(p, e);
    float looming = stage.orthographic ? 0.0 : motion.velocity.z / max(-eye.z, stage.near);
    return vec4(pixel_motion(eye, motion.velocity), motion.growth + looming, motion.spin.z);
}

// Of a place on a trail or a beam, which is `radius` wide in eye space.
vec4 strip_vector(Particle p, Exposure e, vec3 place, vec3 travel, float radius) {
    vec3 eye = to_eye(place, e.moments.y);
    return show == SHOW_DISTORTION ? distortion_of(p, e, radius * pixels_per_unit_at(eye))
           : show == SHOW_NORMAL
               ? ROUND_NORMALS
               : vec4(pixel_motion(eye, velocity_seen(p, e, vec4(place, 1), travel)), 0, 0);
}

// A trail slides along its path: this is how far in the exposure, between two of its nodes.
vec3 trail_travel(Exposure e, vec3 step, float seconds) {
    return seconds > 0.0 ? step * (e.seconds / seconds) : vec3(0);
}
