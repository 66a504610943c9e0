#include "effect/placing/timeline.h"

#include "base/curve.h"

Timeline timeline_of(const Clock *clock, double period) {
    Timeline timeline = {0};
    if (clock->keys.form != VALUE_KEYS)
        return timeline;
    timeline.keys = value_flatten(&clock->keys, &timeline.count);
    timeline.period = period;
    timeline.gain = loop_gain(&clock->keys, period);
    return timeline;
}

void timeline_clear(Timeline *timeline) {
    g_clear_pointer(&timeline->keys, g_free);
}

static double unlooped_at(const Timeline *timeline, double time) {
    const Key *key =
        timeline->keys + last_at_most(&timeline->keys->time, sizeof(Key), timeline->count, time);
    if (time <= key->time || key + 1 == timeline->keys + timeline->count)
        return key->value.x;
    return key->value.x +
           ((double)key[1].value.x - key->value.x) * (time - key->time) / (key[1].time - key->time);
}

double timeline_at(const Timeline *timeline, double scale, double outside) {
    if (!timeline->keys)
        return scale == 0 ? 0 : scale * outside;
    double periods = timeline->period > 0 ? floor(outside / timeline->period) : 0;
    return periods * timeline->gain + unlooped_at(timeline, outside - periods * timeline->period);
}

static double unlooped_back(const Timeline *timeline, double inside, double near) {
    const Key *closest = timeline->keys;
    double found = NAN;
    for (const Key *key = timeline->keys; key + 1 < timeline->keys + timeline->count; key++) {
        double from = key->value.x;
        double to = key[1].value.x;
        closest = fabs(to - inside) < fabs(closest->value.x - inside) ? key + 1 : closest;
        if (inside < fmin(from, to) || inside > fmax(from, to))
            continue;
        double time = from == to
                          ? CLAMP(near, key->time, key[1].time)
                          : key->time + (key[1].time - key->time) * (inside - from) / (to - from);
        found = isnan(found) || fabs(time - near) < fabs(found - near) ? time : found;
    }
    // What it never shows lies as far before or after the closest that it does.
    return isnan(found) ? closest->time + inside - closest->value.x : found;
}

double timeline_back(const Timeline *timeline, double scale, double inside, double near) {
    if (!timeline->keys)
        return scale != 0 ? inside / scale : (isfinite(near) ? near : 0) + inside;
    double periods =
        timeline->gain != 0 ? floor((inside - unlooped_at(timeline, 0)) / timeline->gain) : 0;
    double skipped = periods * timeline->period;
    return skipped + unlooped_back(timeline, inside - periods * timeline->gain, near - skipped);
}

static Interval holding(Interval range, double time) {
    return (Interval){fmin(range.opens, time), fmax(range.closes, time)};
}

Interval timeline_range(const Timeline *timeline, double scale, Interval outside) {
    if (timeline->period > 0 && !isfinite(outside.closes - outside.opens))
        return (Interval){-INFINITY, INFINITY};
    double first = timeline_at(timeline, scale, outside.opens);
    Interval range =
        holding((Interval){first, first}, timeline_at(timeline, scale, outside.closes));
    double period = timeline->period;
    for (int i = 0; i < timeline->count; i++) {
        // The first and the last time that the interval passes this key.
        double time = timeline->keys[i].time;
        double passes[] = {
            period > 0 ? time + period * ceil((outside.opens - time) / period) : time,
            period > 0 ? time + period * floor((outside.closes - time) / period) : time};
        for (int end = 0; end < 2 && passes[0] >= outside.opens && passes[0] <= outside.closes;
             end++)
            range = holding(range, timeline_at(timeline, scale, passes[end]));
    }
    return range;
}

double elements_wrap_time(const Scene *scene, double time) {
    double period = elements_period(scene);
    return period > 0 ? time - period * floor(time / period) : time;
}
