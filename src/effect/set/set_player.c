#include "effect/set/set_player.h"

#include "effect/set/holdout_place.h"
#include "effect/set/set_layer.h"

enum { FEWEST_BEATS_A_SECOND = 48, MOST_SPANS_A_BEAT = 32, SLOTS = 512, MOST_BYTES = 96 << 20 };

// In radians: how far a part, and a bone, may turn within a span.
static const double PART_TURN = 0.15, BONE_TURN = 0.4;

// An equal part of a frame's time. It has several spans if something turns fast.
typedef struct {
    int64_t number;
    int span_count;    // 0 in an empty slot
    double end;        // a hair early, if something jumps as the next beat begins
    uint64_t last_use; // by the player's count
    SetPose *poses[MOST_SPANS_A_BEAT];
} Beat;

struct SetPlayer {
    const SetGeometry *geometry;
    double beat_seconds;
    int64_t beats_a_loop; // or 0
    double first, last;   // the beats' times between which anything moves
    SetPose *at_rest[2];  // before and after those
    Beat *slots;
    size_t bytes;
    uint64_t uses, forgot_at;
};

SetPlayer *set_player_new(const Scene *scene) {
    SetPlayer *player = g_new0(SetPlayer, 1);
    const SetGeometry *geometry = player->geometry = set_geometry_acquire(scene);
    double each = ceil(scene_frame_seconds(scene) * FEWEST_BEATS_A_SECOND - 0.1);
    double seconds = player->beat_seconds = scene_frame_seconds(scene) / fmax(each, 1);
    player->beats_a_loop = llround(scene_period(scene) / seconds);
    bool moves = set_geometry_moves(geometry);
    player->first = !moves        ? INFINITY
                    : scene->loop ? -INFINITY
                                  : (floor(geometry->motion.first / seconds) - 1) * seconds;
    player->last =
        !moves || scene->loop ? INFINITY : (ceil(geometry->motion.last / seconds) + 1) * seconds;
    player->slots = moves ? g_new0(Beat, SLOTS) : NULL;
    return player;
}

static void empty_slot(SetPlayer *player, Beat *beat) {
    for (int i = 0; i < beat->span_count; i++) {
        player->bytes -= beat->poses[i] ? beat->poses[i]->moving->bytes : 0;
        g_clear_pointer(&beat->poses[i], set_pose_free);
    }
    beat->span_count = 0;
}

void set_player_forget(SetPlayer *player) {
    for (int i = 0; player->slots && i < SLOTS; i++)
        if (player->slots[i].last_use <= player->forgot_at)
            empty_slot(player, &player->slots[i]);
    player->forgot_at = player->uses;
}

void set_player_free(SetPlayer *player) {
    player->forgot_at = player->uses;
    set_player_forget(player);
    for (int end = 0; end < 2; end++)
        g_clear_pointer(&player->at_rest[end], set_pose_free);
    set_geometry_release(player->geometry);
    g_free(player->slots);
    g_free(player);
}

const SetGeometry *set_player_geometry(const SetPlayer *player) {
    return player->geometry;
}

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

static void judge_motion(Beat *beat, const mat4s places[LOOKS], const double times[LOOKS],
                         double most_turn) {
    double turn = fmax(SHORT_STEPS * turn_between(places[AT_START], places[JUST_AFTER_START]),
                       turn_between(places[AT_START], places[AT_MIDDLE]) +
                           turn_between(places[AT_MIDDLE], places[JUST_BEFORE_END]));
    int wanted = (int)fmin(ceil(turn / most_turn), MOST_SPANS_A_BEAT);
    beat->span_count = MAX(beat->span_count, wanted);
    if (jumps_at_end(places))
        beat->end = times[JUST_BEFORE_END];
}

static void cut_beat(const SetPlayer *player, Beat *beat) {
    const SetGeometry *geometry = player->geometry;
    double start = (double)beat->number * player->beat_seconds;
    beat->end = (double)(beat->number + 1) * player->beat_seconds;
    beat->span_count = 1;
    // Wider than the slack with which a file's steps are read.
    double hair = fmin(4e-6 * fmax(1, fabs(start)), player->beat_seconds / 4);
    const double times[LOOKS] = {start, start + player->beat_seconds / SHORT_STEPS,
                                 (start + beat->end) / 2, beat->end - hair, beat->end + hair / 1e3};
    for (int i = geometry->still_count; i < geometry->part_count; i++) {
        const Holdout *holdout = geometry->parts[i].holdout;
        const RigPart *part = geometry->parts[i].rig_part;
        mat4s places[LOOKS];
        for (Look look = 0; look < LOOKS; look++)
            places[look] = holdout_part_to_world(geometry->scene, holdout, part, times[look]);
        judge_motion(beat, places, times, PART_TURN);
        for (int bone = 0; bone < part->bone_count; bone++) {
            for (Look look = 0; look < LOOKS; look++)
                places[look] = rig_place(holdout->rig, part->bones[bone].node,
                                         holdout_rig_time(geometry->scene, holdout, times[look]));
            judge_motion(beat, places, times, BONE_TURN);
        }
    }
}

static void make_room(SetPlayer *player, const Beat *wanted) {
    while (player->bytes > MOST_BYTES) {
        Beat *oldest = NULL;
        for (Beat *beat = player->slots; beat < player->slots + SLOTS; beat++)
            if (beat->span_count > 0 && beat != wanted &&
                (!oldest || beat->last_use < oldest->last_use))
                oldest = beat;
        if (!oldest)
            return;
        empty_slot(player, oldest);
    }
}

static const SetPose *pose_of(SetPlayer *player, Beat *beat, int span) {
    if (!beat->poses[span]) {
        make_room(player, beat);
        double start = (double)beat->number * player->beat_seconds;
        double each = player->beat_seconds / beat->span_count;
        beat->poses[span] =
            set_pose_new(player->geometry, start + span * each,
                         span + 1 < beat->span_count ? start + (span + 1) * each : beat->end);
        player->bytes += beat->poses[span]->moving->bytes;
    }
    return beat->poses[span];
}

static SetSpan span_at_rest(SetPlayer *player, bool is_after) {
    double edge = is_after ? player->last : player->first;
    if (!player->at_rest[is_after]) {
        double time = isfinite(edge) ? edge : 0;
        player->at_rest[is_after] = set_pose_new(player->geometry, time, time);
    }
    return (SetSpan){player->at_rest[is_after], is_after ? edge : -INFINITY,
                     is_after ? INFINITY : edge};
}

SetSpan set_player_span(SetPlayer *player, double time, bool backwards) {
    // A time on a cut belongs to the span ahead, however it was rounded.
    time += (backwards ? -1 : 1) * (1e-9 + 1e-14 * fabs(time));
    if (!(time >= player->first && time < player->last))
        return span_at_rest(player, time >= player->last);
    double beats = floor(time / player->beat_seconds);
    int64_t number = (int64_t)fmin(fmax(beats, -0x1p60), 0x1p60);
    if (player->beats_a_loop > 0)
        number = (number % player->beats_a_loop + player->beats_a_loop) % player->beats_a_loop;
    Beat *beat = &player->slots[(uint64_t)number % SLOTS];
    if (beat->span_count == 0 || beat->number != number) {
        empty_slot(player, beat);
        beat->number = number;
        cut_beat(player, beat);
    }
    beat->last_use = ++player->uses;
    double count = beat->span_count;
    double span = MIN((int)((time / player->beat_seconds - beats) * count), count - 1);
    return (SetSpan){pose_of(player, beat, (int)span),
                     (beats + span / count) * player->beat_seconds,
                     (beats + (span + 1) / count) * player->beat_seconds};
}
