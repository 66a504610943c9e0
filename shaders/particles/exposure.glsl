// The part of a particle's life that one frame sees, or one piece of that.

#include "particles/carriage.glsl"
// After it, for CAMERA_BLURS.
#include "common/camera.glsl"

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
    vec4 turns[3];      // by its emitter and its effect
    float scale;        // by its effect
    bool stands;        // a sweep holds it
    bool changes_state; // it both stands and flies, so it must be cut into two pieces
};

// What is born at time 0 is whole in the first frame. In a loop, that is only for what covers and
// hands over to its own next life there, since two halves would not cover as one does.
bool is_seen_from_zero(Particle p) {
    float appears = traits.holds ? p.first_age : 0.0, since = p.age - appears - stage.age_from_zero;
    bool born_then = abs(since) < TIE_BREAK;
    if (!traits.loops)
        return born_then;
    float slack = 1e-5 * emitter.period;
    return traits.covers && abs(p.last_age - appears - emitter.period) < slack &&
           (born_then || abs(since - emitter.period) < slack);
}

bool lives_at(Particle p, float age) {
    return age + TIE_BREAK >= p.first_age && age + TIE_BREAK < p.last_age;
}

// The age at which a held particle sets off, or lands.
float turning_age(Particle p) {
    return traits.is_reversed ? p.lifetime : 0.0;
}

bool stands_at(Particle p, float age) {
    return (age + TIE_BREAK >= turning_age(p)) == traits.is_reversed;
}

// Fills in the times. Clears p.exists for a particle that the frame does not see.
Exposure expose(inout Particle p, Piece piece, bool may_stand) {
    Exposure e;
    e.landed = 0.0;
    e.scale = 1.0;
    e.velocity = vec3(0);
    e.changes_state = false;
    if (!traits.blurs) {
        e.share = 1.0;
        e.seconds = 0.0;
        e.moments = vec3(0.5);
        e.ages = vec3(max(p.age, p.first_age));
        e.stands = may_stand && stands_at(p, e.ages.y);
        p.exists = p.exists && lives_at(p, p.age) && p.lifetime > 0.0;
        return e;
    }
    vec2 open = is_seen_from_zero(p) ? stage.shutter_from_zero : stage.shutter;
    // From the parts cut off, as the difference of two large ages would be coarse.
    vec2 alive =
        open.y > open.x
            ? clamp((vec2(p.first_age, p.last_age) - p.age - open.x) / (open.y - open.x), 0.0, 1.0)
            : vec2(0, lives_at(p, p.age + open.x));
    e.stands = may_stand && stands_at(p, p.age + open.x);
    if (may_stand && open.y > open.x) {
        float turn = (turning_age(p) - p.age - open.x) / (open.y - open.x);
        bool is_after = turn <= alive.x;
        e.changes_state = !is_after && turn < alive.y;
        // The first half of its pieces comes before the turn, and the second after.
        if (e.changes_state && piece.count > 1) {
            e.changes_state = false;
            piece.count /= 2;
            is_after = piece.index >= piece.count;
            piece.index -= is_after ? piece.count : 0;
            alive = is_after ? vec2(turn, alive.y) : vec2(alive.x, turn);
        }
        e.stands = is_after == traits.is_reversed;
    }
    e.share = (alive.y - alive.x) / float(piece.count);
    e.seconds = e.stands ? 0.0 : e.share * (open.y - open.x);
    vec3 shares = alive.x + e.share * (float(piece.index) + vec3(0, 0.5, 1));
    e.moments = stage.runs_backwards ? 1.0 - shares : shares;
    e.ages = clamp(p.age + mix(open.xxx, open.yyy, shares), p.first_age, max(p.last_age, 0.0));
    p.exists = p.exists && e.share > 0.0 && p.lifetime > 0.0;
    return e;
}

// Fills in where the particle goes at e.ages.
void trace(Particle p, Cursor cursor, inout Exposure e) {
    int i = traits.blurs ? 0 : 2;
    do {
        float age = i == 0 ? e.ages.x : i == 1 ? e.ages.y : e.ages.z;
        Pose pose = pose_at_moment(p, i == 0 ? e.moments.x : i == 1 ? e.moments.y : e.moments.z);
        e.places =
            mat3(e.places[1], e.places[2], posed(pose, position_at(p, cursor, age, e.landed)));
        e.turns[0] = e.turns[1];
        e.turns[1] = e.turns[2];
        e.turns[2] = then(turn_since_birth(p, age), pose.turn);
    } while (traits.blurs && ++i < 3);
    if (!traits.blurs) {
        e.places[0] = e.places[1] = e.places[2];
        e.turns[0] = e.turns[1] = e.turns[2];
    }
    for (int end = 0; end < 3; end++)
        e.eyes[end] = to_eye(e.places[end], e.moments[end]);
}

// Whether what carries it turns it too. A sprite that faces the camera takes no notice.
bool is_turned() {
    return (traits.is_mesh || traits.faces_world) &&
           (traits.is_attached || traits.is_carried || traits.drifts);
}

// At the exposure's start, middle or end. Spin stops once the particle lies on the floor.
vec4 orientation_at(Particle p, Exposure e, int end) {
    float age = traits.holds ? clamp(e.ages[end], 0.0, p.lifetime) : e.ages[end];
    vec4 turn = HAS(angle) || HAS(spin)
                    ? from_angles(DRAW(angle, p.birth) + DRAW(spin, p.birth) * min(age, e.landed))
                    : vec4(0, 0, 0, 1);
    turn = is_turned() ? then(turn, e.turns[end]) : turn;
    if (traits.lies_down)
        turn = lain_down(p, turn, pose_at_moment(p, e.moments[end]).turn, path_time(p, age));
    return turn;
}

vec3 velocity_at(Particle p, Cursor cursor, float age) {
    age = clamp(age - GLANCE / 2.0, p.first_age, max(p.lifetime - GLANCE, 0.0));
    vec3 earlier = passed_at(p, cursor, age);
    return (passed_at(p, cursor, age + GLANCE) - earlier) / GLANCE;
}
