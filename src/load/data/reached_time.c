#include "load/data/reached_time.h"

#include "load/fields/scene_fields.h"

// Emitters may start before time 0, and frames may be asked for past the end.
enum { SECONDS_BEFORE = 30, LEAST_SECONDS_AFTER = 300, MOST_SECONDS_BACK = 4096 };

static TimeRange range_of(const Value *number) {
    vec3s least;
    vec3s greatest;
    value_bounds(number, &least, &greatest);
    return (TimeRange){least.x, greatest.x};
}

static TimeRange through_clock(TimeRange times, const Clock *clock) {
    if (clock->keys.form != VALUE_ABSENT)
        return range_of(&clock->keys);
    TimeRange pace = range_of(&clock->scale);
    double ends[] = {times.from * pace.from, times.from * pace.to, times.to * pace.from,
                     times.to * pace.to};
    return (TimeRange){fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3])),
                       fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3]))};
}

static TimeRange frame_times(const Loader *loader) {
    bool is_own = !loader->holder || loader->scene->loop;
    return is_own ? (TimeRange){0, loader->scene->duration} : loader->reached;
}

static double rounded_up(double seconds) {
    return exp2(ceil(log2(fmax(seconds, SECONDS_BEFORE))));
}

TimeRange reached_inside(const Loader *holder, const Effect *effect) {
    TimeRange times = through_clock(frame_times(holder), &holder->scene->clock);
    if (effect->parent_name)
        times = (TimeRange){0, times.to - fmin(times.from, 0)};
    TimeRange start = range_of(&effect->start);
    times =
        through_clock((TimeRange){times.from - start.to, times.to - start.from}, &effect->clock);
    return (TimeRange){-rounded_up(fmin(-times.from, MOST_SECONDS_BACK)), rounded_up(times.to)};
}

TimeRange reached_in_frames(const Loader *loader) {
    TimeRange times = frame_times(loader);
    if (!keys_keep_frame_time(loader)) {
        TimeRange inside = through_clock(times, &loader->scene->clock);
        times = (TimeRange){fmin(times.from, inside.from), fmax(times.to, inside.to)};
    }
    return times;
}

TimeRange reached_by_keys(const Loader *loader) {
    TimeRange times = reached_in_frames(loader);
    return (TimeRange){times.from - SECONDS_BEFORE, times.to + fmax(times.to, LEAST_SECONDS_AFTER)};
}

bool keys_keep_frame_time(const Loader *loader) {
    const Field *top = table_find(&scene_table, route_top(loader->route));
    return top && (top->outermost_only || g_str_equal(top->name, "time"));
}

double keys_period(const Loader *loader) {
    return (keys_keep_frame_time(loader) ? scene_period : elements_period)(loader->scene);
}
