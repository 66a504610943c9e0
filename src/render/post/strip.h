// The passes after drawing run on the CPU, several times as fast as a software driver runs them.
// They work on a strip at a time: a part of one row, with an array for each channel.
#pragma once

#include "image/wide.h"

enum { STRIP = 64 };
enum { RED, GREEN, BLUE, ALPHA, COLORS = ALPHA };

typedef struct {
    float of[4][STRIP];
} Strip;

static inline int strips_for(int pixels) {
    return (pixels + STRIP - 1) / STRIP;
}

INLINED float strip_peak(const Strip *strip, int i) {
    return at_least(strip->of[RED][i], at_least(strip->of[GREEN][i], strip->of[BLUE][i]));
}

// For the channels from `first` on, and before `end`.
INLINED void strip_map(Strip *strip, int first, int end, float (*function)(float)) {
    for (int channel = first; channel < end; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] = function(strip->of[channel][i]);
}

INLINED void strip_map_colors(Strip *strip, float (*function)(float)) {
    strip_map(strip, RED, COLORS, function);
}
