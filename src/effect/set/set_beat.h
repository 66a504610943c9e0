// The poses of the set during an equal part of a frame's time. There are several if anything turns
// or swerves so fast that its vertices do not go straight.
#pragma once

#include "effect/set/set_pose.h"

enum { MOST_SPANS_A_BEAT = 32 };

typedef struct {
    int span_count;
    SetPose *poses[MOST_SPANS_A_BEAT];
    size_t bytes;
} SetBeat;

// What jumps just as it ends is not swept along the way.
SetBeat set_beat_between(const SetGeometry *geometry, double from, double to);
void set_beat_clear(SetBeat *beat);
