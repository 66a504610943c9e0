#include "effect/births/rate_integral.h"

#include "base/curve.h"

// The rate runs straight from knot to knot, and holds outside them.
typedef struct {
    double time, rate;
    double count;
} Knot;

struct RateIntegral {
    GArray *knots;
    double period, greatest_rate;
    double count_at_zero, count_per_period;
};

static const Knot *knot(const RateIntegral *integral, int index) {
    return &g_array_index(integral->knots, Knot, index);
}

// The last knot whose time, or count, is at most `limit`; else the first.
static int last_knot(const RateIntegral *integral, bool by_count, double limit) {
    const Knot *first = knot(integral, 0);
    return last_at_most(by_count ? &first->count : &first->time, sizeof *first,
                        (int)integral->knots->len, limit);
}

static double slope_after(const RateIntegral *integral, int index) {
    const Knot *from = knot(integral, index);
    if (index + 1 == (int)integral->knots->len || from[1].time == from->time)
        return 0;
    return (from[1].rate - from->rate) / (from[1].time - from->time);
}

static double unlooped_count(const RateIntegral *integral, double time) {
    int index = last_knot(integral, false, time);
    const Knot *from = knot(integral, index);
    double seconds = time - from->time;
    double slope = seconds > 0 ? slope_after(integral, index) : 0;
    return from->count + seconds * (from->rate + slope * seconds / 2);
}

static double unlooped_time(const RateIntegral *integral, double count) {
    int index = last_knot(integral, true, count);
    const Knot *from = knot(integral, index);
    double more = count - from->count;
    double slope = more >= 0 ? slope_after(integral, index) : 0;
    double mean_rate = (from->rate + sqrt(fmax(from->rate * from->rate + 2 * slope * more, 0))) / 2;
    if (mean_rate > 0)
        return from->time + more / mean_rate;
    return index + 1 == (int)integral->knots->len ? INFINITY : from->time;
}

double integral_at(const RateIntegral *integral, double time) {
    double periods = integral->period > 0 ? floor(time / integral->period) : 0;
    return periods * integral->count_per_period +
           unlooped_count(integral, time - periods * integral->period);
}

double integral_time_of(const RateIntegral *integral, double count) {
    if (integral->period == 0)
        return unlooped_time(integral, count);
    if (integral->count_per_period == 0)
        return INFINITY;
    double periods = floor((count - integral->count_at_zero) / integral->count_per_period);
    return periods * integral->period +
           unlooped_time(integral, count - periods * integral->count_per_period);
}

double integral_greatest_rate(const RateIntegral *integral) {
    return integral->greatest_rate;
}

static void add_knot(GArray *knots, double time, double rate) {
    Knot next = {time, fmax(rate, 0), 0};
    if (knots->len > 0) {
        const Knot *last = &g_array_index(knots, Knot, knots->len - 1);
        next.count = last->count + (time - last->time) * (last->rate + next.rate) / 2;
    }
    g_array_append_val(knots, next);
}

static GArray *rate_knots(const Emitter *emitter) {
    GArray *knots = g_array_new(false, false, sizeof(Knot));
    int count = 0;
    g_autofree Key *keys = value_flatten(&emitter->rate, &count);
    for (int i = 0; i < count; i++)
        add_knot(knots, keys[i].time, keys[i].value.x);
    return knots;
}

static void append_corner_times(GArray *times, const Value *value) {
    if (value->form != VALUE_KEYS)
        return;
    int count = 0;
    g_autofree Key *keys = value_flatten(value, &count);
    for (int i = 0; i < count; i++)
        g_array_append_val(times, keys[i].time);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A held key jumps; it does not travel.
static vec3s travel(const Value *value, double from, double to) {
    if (value->ease == EASE_HOLD)
        return glms_vec3_zero();
    return glms_vec3_sub(value_at(value, to), value_at(value, from));
}

static GArray *distance_knots(const Emitter *emitter) {
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    append_corner_times(times, &emitter->position);
    append_corner_times(times, &emitter->follow);
    g_array_sort(times, compare_times);
    const double *time = (const double *)(void *)times->data;
    GArray *knots = g_array_new(false, false, sizeof(Knot));
    add_knot(knots, times->len ? time[0] : 0, 0);
    for (guint i = 1; i < times->len; i++) {
        if (time[i] == time[i - 1])
            continue;
        vec3s moved = glms_vec3_add(travel(&emitter->position, time[i - 1], time[i]),
                                    travel(&emitter->follow, time[i - 1], time[i]));
        double rate = glms_vec3_norm(moved) / (time[i] - time[i - 1]);
        add_knot(knots, time[i - 1], rate);
        add_knot(knots, time[i], rate);
    }
    add_knot(knots, times->len ? time[times->len - 1] : 0, 0);
    return knots;
}

static void integral_free(void *integral) {
    g_array_unref(((RateIntegral *)integral)->knots);
    g_free(integral);
}

RateIntegrals *rate_integrals_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, integral_free);
}

static const RateIntegral *add_integral(RateIntegrals *integrals, const char *name, GArray *knots,
                                        double period) {
    RateIntegral *integral = g_new(RateIntegral, 1);
    *integral = (RateIntegral){.knots = knots, .period = period};
    integral->count_at_zero = unlooped_count(integral, 0);
    integral->count_per_period =
        unlooped_count(integral, integral->period) - integral->count_at_zero;
    for (int i = 0; i < (int)integral->knots->len; i++)
        integral->greatest_rate = fmax(integral->greatest_rate, knot(integral, i)->rate);
    g_hash_table_insert(integrals, g_strdup(name), integral);
    return integral;
}

static const void *keys_of(const Value *value) {
    return value->form == VALUE_KEYS ? value->keys : NULL;
}

const RateIntegral *integral_of_rate(RateIntegrals *integrals, const Scene *scene,
                                     const Emitter *emitter) {
    double period = elements_period(scene);
    g_autofree char *name = g_strdup_printf("%p %a", keys_of(&emitter->rate), period);
    const RateIntegral *known = g_hash_table_lookup(integrals, name);
    return known ? known : add_integral(integrals, name, rate_knots(emitter), period);
}

const RateIntegral *integral_of_distance(RateIntegrals *integrals, const Scene *scene,
                                         const Emitter *emitter) {
    double period = elements_period(scene);
    g_autofree char *name =
        g_strdup_printf("%p %p %a", keys_of(&emitter->position), keys_of(&emitter->follow), period);
    const RateIntegral *known = g_hash_table_lookup(integrals, name);
    return known ? known : add_integral(integrals, name, distance_knots(emitter), period);
}

// Clocks and keys of several scenes meet here, so the way is measured in even steps.
static GArray *carried_distance_knots(const Copy *copy, const Emitter *emitter, double seconds) {
    const double step = 1.0 / 120;
    GArray *knots = g_array_new(false, false, sizeof(Knot));
    add_knot(knots, 0, 0);
    vec3s last = {0};
    for (int i = 0; i <= (int)(seconds / step); i++) {
        Instant instant = copy_instant_of(copy, i * step, NULL);
        Placement placement = copy_placement_at(copy, &instant);
        vec3s place = placement_apply(placement, emitter_middle_at(emitter, i * step));
        double rate = glms_vec3_distance(last, place) / placement.scale / step;
        for (int end = 0; i > 0 && end < 2; end++)
            add_knot(knots, (i - 1 + end) * step, rate);
        last = place;
    }
    add_knot(knots, g_array_index(knots, Knot, knots->len - 1).time, 0);
    return knots;
}

const RateIntegral *integral_of_carried_distance(RateIntegrals *integrals, const Copy *copy,
                                                 const Emitter *emitter, double until) {
    const double longest = 4 * 3600;
    double period = copy->node->period;
    double seconds = fmin(exp2(ceil(log2(fmax(fmax(until, period), 0) + 1))), longest);
    g_autofree char *name =
        g_strdup_printf("%p %p %" G_GUINT64_FORMAT " %a %a", (const void *)copy->node,
                        (const void *)emitter, copy->id, copy->start, seconds);
    const RateIntegral *known = g_hash_table_lookup(integrals, name);
    return known ? known
                 : add_integral(integrals, name, carried_distance_knots(copy, emitter, seconds),
                                period);
}

vec3s emitter_middle_at(const Emitter *emitter, double time) {
    const Value *position = &emitter->position;
    vec3s place = position->form == VALUE_RANGE
                      ? glms_vec3_center(position->keys[0].value, position->keys[1].value)
                      : value_at(position, time);
    return glms_vec3_add(place, value_at(&emitter->follow, time));
}
