#include "effect/births/schedule.h"

#include "base/hash.h"

enum { LONGEST_RUN = 256, MOST_CHANNEL_POINTS = 4096 };

// Keeps a product such as 0.1 * 30 from counting one particle too many.
static const double COUNT_SLACK = 1e-7;
// Under a changing rate, births within a run are this close to their exact times.
static const double BIRTH_TOLERANCE = 2e-6;
// A run takes a moving effect as it stands at the run's start, and only moves it on from there.
static const double LONGEST_DRIFT = 1.0 / 1000;

typedef struct {
    Interval births;
    const Emitter *emitter;
    Stream stream;
    Lightning *lightning;
    uint32_t key;
    const RateIntegral *integral; // NULL for bursts and for a constant rate
    double gain;                  // particles for each one that the integral counts
    int run_length;
} Schedule;

// One unbroken spell of emission, and the search within it.
typedef struct {
    const Schedule *schedule;
    double from, to;
    double allowance; // particles that may still be appended
    GArray *runs;
    double shift; // from the period that is searched to the one that was asked for
    double begin, duration;
    uint32_t key;
    const Stroke *stroke;
} Search;

static double steady_rate(const Emitter *emitter) {
    return value_number_at(&emitter->rate, 0);
}

bool emitter_has_stream(const Emitter *emitter, Stream stream) {
    return stream == STREAM_RATE    ? value_is_used(&emitter->rate)
           : stream == STREAM_BURST ? emitter->burst > 0
                                    : emitter->per_distance > 0;
}

uint32_t stream_key(int64_t seed, const Emitter *emitter, Stream stream) {
    return hash_child(hash_element(seed, emitter->name), stream);
}

int stream_count_per_event(const Emitter *emitter, Stream stream) {
    if (stream == STREAM_BURST)
        return emitter->burst;
    if (emitter->trigger == TRIGGER_LIFE)
        return 1;
    return (int)CLAMP(ceil(emitter->duration * steady_rate(emitter) - COUNT_SLACK), 0, 1 << 30);
}

double stream_interval(const Emitter *emitter, Stream stream) {
    return stream == STREAM_RATE ? 1 / steady_rate(emitter) : 0;
}

static int choose_run_length(const Schedule *schedule, double longest_life, bool drifts) {
    const Emitter *emitter = schedule->emitter;
    if (emitter->trigger == TRIGGER_CHANNEL)
        return 1 + stream_count_per_event(emitter, schedule->stream) / MOST_CHANNEL_POINTS;
    if (schedule->stream == STREAM_BURST)
        return MIN(emitter->burst, LONGEST_RUN);
    // Runs at the ends are part dead, so keep them a small share of what is alive.
    double rate = schedule->integral ? schedule->gain * integral_greatest_rate(schedule->integral)
                                     : steady_rate(emitter);
    double length = rate * fmin(fmin(longest_life, emitter->duration), 1) / 32;
    length = schedule->integral ? length / 128 : length;
    return (int)CLAMP(drifts ? fmin(length, rate * LONGEST_DRIFT) : length, 1, LONGEST_RUN);
}

static Schedule schedule_of(const BirthSource *source, double until) {
    const Emitter *emitter = source->emitter;
    const Take *take = &source->copy->take;
    Stream stream = source->stream;
    Carrying carrying = carrying_of(source->copy->node, emitter);
    Schedule schedule = {.births = source->births,
                         .emitter = emitter,
                         .stream = stream,
                         .lightning = source->lightning,
                         .key = stream_key(take->seed, emitter, stream),
                         .gain = stream == STREAM_DISTANCE ? emitter->per_distance : 1,
                         .run_length = 1};
    if (stream == STREAM_DISTANCE && (carrying.drifts || carrying.is_carried)) {
        schedule.integral =
            integral_of_carried_distance(source->integrals, source->copy, emitter, until);
        return schedule;
    }
    if (stream == STREAM_DISTANCE)
        schedule.integral = integral_of_distance(source->integrals, take->scene, emitter);
    else if (stream == STREAM_RATE && emitter->rate.form == VALUE_KEYS)
        schedule.integral = integral_of_rate(source->integrals, take->scene, emitter);
    schedule.run_length = choose_run_length(&schedule, source->longest_life, carrying.drifts);
    return schedule;
}

// How many of a run's particles are born before a time.
static int born_before(const BirthRun *run, double time) {
    double seconds = time - run->time - BIRTH_TOLERANCE;
    if (seconds <= 0)
        return 0;
    return run->interval > 0 ? (int)fmin(ceil(seconds / run->interval), run->count) : run->count;
}

static void keep_within(BirthRun *run, Interval births) {
    int skipped = born_before(run, births.opens);
    run->count = born_before(run, births.closes) - skipped;
    run->first += (uint32_t)skipped;
    run->time += skipped * run->interval;
}

static void append_run(Search *search, int64_t first, int count, double time, double interval) {
    const Schedule *schedule = search->schedule;
    BirthRun run = {.key = hash_child(search->key, (uint32_t)(first >> 32)),
                    .first = (uint32_t)first,
                    .count = count,
                    .time = time + search->shift,
                    .interval = interval};
    if (search->stroke) {
        run.tint = search->stroke->color;
        run.origin =
            schedule->emitter->trigger == TRIGGER_IMPACT
                ? search->stroke->impact
                : lightning_channel_point(schedule->lightning, schedule->emitter->parent_bolt,
                                          search->stroke, hash_unit(~run.key, run.first));
    } else {
        keep_within(&run, schedule->births);
    }
    if (run.count > 0)
        g_array_append_val(search->runs, run);
}

// Takes `count` particles out of the allowance before any work is spent on them.
static bool allow(Search *search, double count) {
    search->allowance -= fmax(count, 1);
    return search->allowance >= 0;
}

static void find_bursts(Search *search) {
    const Emitter *emitter = search->schedule->emitter;
    int length = search->schedule->run_length;
    double first = 0;
    double end = search->begin >= search->from && search->begin <= search->to;
    if (emitter->every > 0) {
        first = fmax(ceil((search->from - search->begin) / emitter->every), 0);
        end = fmin(floor((search->to - search->begin) / emitter->every) + 1,
                   fmax(ceil(search->duration / emitter->every - COUNT_SLACK), 1));
        end = emitter->repeats > 0 ? fmin(end, emitter->repeats) : end;
    }
    if (end <= first || !allow(search, (end - first) * emitter->burst))
        return;
    for (int64_t burst = (int64_t)first; burst < (int64_t)end; burst++)
        for (int i = 0; i < emitter->burst; i += length)
            append_run(search, burst * emitter->burst + i, MIN(length, emitter->burst - i),
                       search->begin + (double)burst * emitter->every, 0);
}

// How many particles the spell has given by `time`, as a real number.
static double count_by(const Search *search, double time) {
    const RateIntegral *integral = search->schedule->integral;
    double seconds = CLAMP(time - search->begin, 0, search->duration);
    if (!integral)
        return seconds * steady_rate(search->schedule->emitter);
    return search->schedule->gain *
           (integral_at(integral, search->begin + seconds) - integral_at(integral, search->begin));
}

static double birth_time(const Search *search, int64_t index) {
    const RateIntegral *integral = search->schedule->integral;
    if (!integral)
        return search->begin + (double)index / steady_rate(search->schedule->emitter);
    double count = integral_at(integral, search->begin) + (double)index / search->schedule->gain;
    return fmax(integral_time_of(integral, count), search->begin);
}

// Halves the run until its births are even enough.
static void append_flowing_run(Search *search, int64_t first, int count) {
    double time = birth_time(search, first);
    double interval = count > 1 ? (birth_time(search, first + count - 1) - time) / (count - 1) : 0;
    int half = count / 2;
    if (count > 2 &&
        !(fabs(birth_time(search, first + half) - time - half * interval) <= BIRTH_TOLERANCE)) {
        append_flowing_run(search, first, half);
        append_flowing_run(search, first + half, count - half);
    } else if (isfinite(time)) {
        append_run(search, first, isfinite(interval) ? count : 1, time,
                   isfinite(interval) ? interval : 0);
    }
}

static void find_flow(Search *search) {
    int length = search->schedule->run_length;
    double total =
        ceil(count_by(search, search->begin + fmin(search->duration, 1e15)) - COUNT_SLACK);
    double first = floor(count_by(search, search->from));
    double end = fmin(floor(count_by(search, search->to) + COUNT_SLACK) + 1, total);
    if (search->to < search->begin || end <= first || end > 0x1p62 || !allow(search, end - first))
        return;
    for (int64_t index = (int64_t)first / length * length; index < (int64_t)end; index += length)
        append_flowing_run(search, index, (int)fmin(length, total - (double)index));
}

static void search_spell(Search *search, double begin, double duration, uint32_t key) {
    search->begin = begin;
    search->duration = duration;
    search->key = key;
    if (search->schedule->stream == STREAM_BURST)
        find_bursts(search);
    else
        find_flow(search);
}

// The emitter's own spells, from `begin` for `span` seconds.
static void search_cycles(Search *search, double begin, double span) {
    const Emitter *emitter = search->schedule->emitter;
    double cycle = emitter->duration + emitter->delay;
    if (!emitter->loop || cycle <= 0) {
        search_spell(search, begin, fmin(emitter->duration, span), search->schedule->key);
        return;
    }
    double first = fmax(floor((search->from - begin) / cycle), 0);
    double end = fmin(floor((search->to - begin) / cycle) + 1, ceil(span / cycle - COUNT_SLACK));
    if (!allow(search, end - first))
        return;
    for (int64_t number = (int64_t)first; number < (int64_t)end; number++) {
        double offset = (double)number * cycle;
        search_spell(search, begin + offset, fmin(emitter->duration, span - offset),
                     hash_child(search->schedule->key, (uint32_t)number));
    }
}

static void search_strokes(Search *search, double delay) {
    const Schedule *schedule = search->schedule;
    double duration = schedule->stream == STREAM_RATE ? schedule->emitter->duration : 0;
    g_autoptr(GArray) strokes = g_array_new(false, false, sizeof(Stroke));
    lightning_strokes(schedule->lightning, schedule->emitter->parent_bolt,
                      search->from - delay - duration, search->to - delay, strokes);
    for (guint i = 0; i < strokes->len; i++) {
        search->stroke = &g_array_index(strokes, Stroke, i);
        if (search->stroke->lands_nowhere && schedule->emitter->trigger == TRIGGER_IMPACT)
            continue;
        search_spell(search, search->stroke->time + delay, duration,
                     hash_child(schedule->key, search->stroke->key));
    }
}

int schedule_runs(const BirthSource *source, double from, double to, double most, GArray *runs) {
    const Emitter *emitter = source->emitter;
    const Schedule schedule = schedule_of(source, to);
    // With room for a birth that is rounded to just before it.
    from = fmax(from, source->births.opens - BIRTH_TOLERANCE);
    // A bolt's children go on after its last stroke.
    to = emitter->parent_bolt ? to : fmin(to, source->births.closes);
    Search search = {
        .schedule = &schedule, .from = from, .to = to, .allowance = most, .runs = runs};
    double begin = emitter->start + emitter->delay;
    double period = source->copy->node->period;
    if (to < from)
        return schedule.run_length;
    if (emitter->parent_bolt) {
        lightning_enter(source->lightning, source->copy);
        search_strokes(&search, begin);
    } else if (period == 0) {
        search_cycles(&search, begin, INFINITY);
    } else {
        // A loop repeats the first period of emission for ever, before and after.
        double first = floor((from - begin) / period);
        double end = floor((to - begin) / period) + 1;
        if (!allow(&search, end - first))
            return 0;
        for (int64_t number = (int64_t)first; number < (int64_t)end; number++) {
            search.shift = (double)number * period;
            search.from = from - search.shift;
            search.to = to - search.shift;
            search_cycles(&search, begin, period);
        }
    }
    return search.allowance >= 0 ? schedule.run_length : 0;
}
