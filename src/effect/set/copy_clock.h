// The set keeps the frame's time, whatever the clock of an effect does.
#pragma once

#include "effect/placing/copy.h"

// The frame's time at which a copy's elements first reach a time.
static inline double copy_frame_time(const Copy *copy, double time) {
    double outermost = copy_instant_of(copy, time, NULL).at[0];
    while (copy->holder)
        copy = copy->holder;
    const EffectNode *node = copy->node;
    return timeline_back(&node->scene_clock, node_time_scale(node), outermost, -INFINITY);
}
