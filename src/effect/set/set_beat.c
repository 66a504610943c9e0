#include "effect/set/set_beat.h"

#include "effect/set/holdout_place.h"
#include "effect/set/set_layer.h"

// In radians: how far a part, and a bone, may turn within a span.
static const double PART_TURN = 0.15, BONE_TURN = 0.4;

// A part that is off its straight way by this share of it takes a few spans.
static const float SWERVE = 0.1F;
enum { SPANS_OF_SWERVE = 4 };

// A beat is looked at in these places. The short first step shows a spin that the others miss.
typedef enum { AT_START, JUST_AFTER_START, AT_MIDDLE, JUST_BEFORE_END, AT_END, LOOKS } Look;
enum { SHORT_STEPS = 64 };

static double turn_between(mat4s from, mat4s to) {
    float most = 0;
    for (int axis = 0; axis < 3; axis++) {
        vec3s first = glms_vec3(from.col[axis]);
        vec3s second = glms_vec3(to.col[axis]);
        most = fmaxf(most, atan2f(glms_vec3_norm(glms_vec3_cross(first, second)),
                                  glms_vec3_dot(first, second) + FLT_MIN));
    }
    return most;
}

static bool jumps_at_end(const mat4s places[LOOKS]) {
    for (int column = 0; column < 4; column++) {
        vec4s before = places[JUST_BEFORE_END].col[column];
        float rounding = 1e-4F * glms_vec4_norm(glms_vec4(glms_vec3(before), 0));
        if (glms_vec4_distance(before, places[AT_END].col[column]) >
            glms_vec4_distance(before, places[AT_MIDDLE].col[column]) +
                glms_vec4_distance(places[AT_START].col[column], places[AT_MIDDLE].col[column]) +
                rounding)
            return true;
    }
    return false;
}

static bool swerves(const mat4s places[LOOKS]) {
    vec4s from = places[AT_START].col[3];
    vec4s to = places[JUST_BEFORE_END].col[3];
    return glms_vec4_distance(places[AT_MIDDLE].col[3], glms_vec4_lerp(from, to, 0.5F)) >
           SWERVE * glms_vec4_distance(from, to) + 1e-6F * glms_vec3_norm(glms_vec3(from));
}

typedef struct {
    int span_count;
    bool jumps;
} Cuts;

static void judge_motion(Cuts *cuts, const mat4s places[LOOKS], double most_turn) {
    double turn = fmax(SHORT_STEPS * turn_between(places[AT_START], places[JUST_AFTER_START]),
                       turn_between(places[AT_START], places[AT_MIDDLE]) +
                           turn_between(places[AT_MIDDLE], places[JUST_BEFORE_END]));
    int wanted = (int)fmin(ceil(turn / most_turn), MOST_SPANS_A_BEAT);
    cuts->span_count = MAX(cuts->span_count, wanted);
    cuts->jumps |= jumps_at_end(places);
}

static void judge_part(Cuts *cuts, const Scene *scene, const SetPart *part,
                       const double times[LOOKS]) {
    const Holdout *holdout = part->holdout;
    mat4s places[LOOKS];
    for (Look look = 0; look < LOOKS; look++)
        places[look] = holdout_part_to_world(scene, holdout, part->rig_part, times[look]);
    judge_motion(cuts, places, PART_TURN);
    if (swerves(places))
        cuts->span_count = MAX(cuts->span_count, SPANS_OF_SWERVE);
    for (int bone = 0; bone < part->rig_part->bone_count; bone++) {
        for (Look look = 0; look < LOOKS; look++)
            places[look] = rig_place(holdout->rig, part->rig_part->bones[bone].node,
                                     holdout_rig_time(scene, holdout, times[look]));
        judge_motion(cuts, places, BONE_TURN);
    }
}

SetBeat set_beat_between(const SetGeometry *geometry, double from, double to) {
    double seconds = to - from;
    // Wider than the slack with which a file's steps are read.
    double hair = fmin(4e-6 * fmax(1, fabs(from)), seconds / 4);
    const double times[LOOKS] = {from, from + seconds / SHORT_STEPS, from + seconds / 2, to - hair,
                                 to + hair / 1e3};
    Cuts cuts = {1, false};
    for (int i = geometry->still_count; i < geometry->part_count && seconds > 0; i++)
        if (geometry->parts[i].holdout->solid)
            judge_part(&cuts, geometry->scene, &geometry->parts[i], times);
    SetBeat beat = {.span_count = cuts.span_count};
    double each = seconds / cuts.span_count;
    for (int i = 0; i < cuts.span_count; i++) {
        double end = i + 1 < cuts.span_count ? from + (i + 1) * each : cuts.jumps ? to - hair : to;
        beat.poses[i] = set_pose_new(geometry, from + i * each, end);
        beat.bytes += beat.poses[i]->moving->bytes;
    }
    return beat;
}

void set_beat_clear(SetBeat *beat) {
    for (int i = 0; i < beat->span_count; i++)
        set_pose_free(beat->poses[i]);
}
