// How a moving effect places its particles. The stage has the effect as it stands at the frame's
// time, so these poses are only what differs from that.

#include "particles/path.glsl"

UNIFORM_TABLE(UNIFORM_CARRIAGE, Carriage, carriage);

vec3 posed(Pose pose, vec3 position) {
    return traits.drifts || traits.is_carried
               ? pose.place.xyz + rotate(pose.turn, position) * pose.place.w
               : position;
}

// Between two of `count` poses, on top of the one that the particle was born with.
Pose carried(Particle p, int first, int count, float share) {
    if (!traits.is_carried)
        return p.drift;
    float place = clamp(share, 0.0, 1.0) * float(count - 1);
    int at = first + min(int(place), count - 2);
    float blend = place - float(at - first);
    Pose pose = Pose(mix(carriage.places[at], carriage.places[at + 1], blend),
                     normalize(mix(carriage.turns[at], carriage.turns[at + 1], blend)));
    return Pose(vec4(posed(pose, p.drift.place.xyz), pose.place.w * p.drift.place.w),
                then(p.drift.turn, pose.turn));
}

Pose pose_at_moment(Particle p, float moment) {
    return carried(p, 0, SHUTTER_POSES, moment);
}

// Where it was on the stage at an age, for trails.
vec3 passed_at(Particle p, inout Cursor cursor, float age) {
    float share = (age - p.age - carriage.earliest) / (carriage.latest - carriage.earliest);
    return posed(carried(p, SHUTTER_POSES, PAST_POSES, share), position_at(p, cursor, age));
}
