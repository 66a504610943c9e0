// The set as it moves, cut into spans so short that each vertex goes straight in each. The cuts
// depend on the scene alone. Poses are kept for a while, which changes no answer.
// One thread at a time may use it.
#pragma once

#include "effect/set/set_pose.h"

typedef struct SetPlayer SetPlayer;

SetPlayer *set_player_new(const Scene *scene);
// One for another thread, which shares its poses and must be freed before it.
SetPlayer *set_player_fork(const SetPlayer *player);
void set_player_free(SetPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SetPlayer, set_player_free)

const SetGeometry *set_player_geometry(const SetPlayer *player);

// No span is longer while the set moves, and one begins at each multiple of it.
double set_player_beat_seconds(const SetPlayer *player);

// Drops the poses that nothing has asked for since the last call. It must have no forks.
void set_player_forget(SetPlayer *player);

typedef struct {
    const SetPose *pose; // lasts until the player's next call
    double from, to;     // on the frame's clock; infinite where nothing moves
} SetSpan;

// The span that comes after a time or, going backwards, before it.
SetSpan set_player_span(SetPlayer *player, double time, bool backwards);

// How far through its pose a time is, and how fast that changes.
static inline double set_span_pace(const SetSpan *span) {
    return 1 / (span->to - span->from);
}

static inline double set_span_share(const SetSpan *span, double time) {
    return isfinite(span->to - span->from) ? (time - span->from) * set_span_pace(span) : 0;
}
