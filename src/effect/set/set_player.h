// The set as it moves, cut into spans so short that each vertex goes straight in each. The cuts
// depend on the scene alone. Poses are kept for a while, which changes no answer.
// One thread at a time may use it.
#pragma once

#include "effect/set/set_pose.h"

typedef struct SetPlayer SetPlayer;

SetPlayer *set_player_new(const Scene *scene);
void set_player_free(SetPlayer *player);

const SetGeometry *set_player_geometry(const SetPlayer *player);

// Drops the poses that nothing has asked for since the last call.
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
