// A Clock, ready to be read in double precision, forwards and backwards.
#pragma once

#include "scene/scene.h"

typedef struct {
    double opens, closes;
} Interval;

static inline Interval interval_in_order(Interval interval) {
    return interval.opens > interval.closes ? (Interval){interval.closes, interval.opens}
                                            : interval;
}

typedef struct {
    Key *keys; // straight between them; NULL for a clock that only has a scale
    int count;
    double period, gain; // a loop's length outside, and how far it takes the time inside
} Timeline;

// `period` is 0 unless the keys repeat.
Timeline timeline_of(const Clock *clock, double period);
void timeline_clear(Timeline *timeline);

// `scale` counts only without keys.
double timeline_at(const Timeline *timeline, double scale, double outside);

// The time outside at which it shows `inside`, and is nearest to `near`, which may be -INFINITY.
double timeline_back(const Timeline *timeline, double scale, double inside, double near);

// The earliest and the latest that it shows during an interval.
Interval timeline_range(const Timeline *timeline, double scale, Interval outside);

// The same instant in the first period of a scene's elements.
double elements_wrap_time(const Scene *scene, double time);
