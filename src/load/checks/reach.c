#include "load/checks/reach.h"

#include "scene/limits.h"

// Of a Value's first component, at its keys.
typedef struct {
    double least, greatest;
    double fastest, distance; // between keys, of all three components
} Extremes;

struct Estimates {
    GHashTable *extremes; // by keys, which many emitters may share
    GHashTable *spans;    // by Effect, or by Scene
};

Estimates *estimates_new(void) {
    Estimates *estimates = g_new(Estimates, 1);
    estimates->extremes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    estimates->spans = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return estimates;
}

void estimates_free(Estimates *estimates) {
    g_hash_table_unref(estimates->extremes);
    g_hash_table_unref(estimates->spans);
    g_free(estimates);
}

static Extremes extremes_of(const Reach *reach, const Value *value) {
    Extremes *found = g_hash_table_lookup(reach->estimates->extremes, value->keys);
    if (found)
        return *found;
    found = g_new0(Extremes, 1);
    g_hash_table_insert(reach->estimates->extremes, (Key *)value->keys, found);
    for (int i = 0; i < value->count; i++) {
        const Key *key = &value->keys[i];
        found->least = i > 0 ? fmin(found->least, key->value.x) : key->value.x;
        found->greatest = i > 0 ? fmax(found->greatest, key->value.x) : key->value.x;
        if (i == 0 || value->form != VALUE_KEYS)
            continue;
        double distance = glms_vec3_distance(key[-1].value, key->value);
        found->distance += distance;
        found->fastest = fmax(found->fastest, distance / (key->time - key[-1].time));
    }
    return *found;
}

// The span of one of the scene's effects or, for NULL, of the scene as if it did not loop.
static Span span_of(const Reach *reach, const Effect *effect) {
    const void *owner = effect ? (const void *)effect : reach->scene;
    Span *found = g_hash_table_lookup(reach->estimates->spans, owner);
    if (!found) {
        found = g_new(Span, 1);
        *found = effect ? effect_span(effect) : scene_span_once(reach->scene);
        g_hash_table_insert(reach->estimates->spans, (void *)owner, found);
    }
    return *found;
}

Span reach_effect_span(const Reach *holder, const Effect *effect) {
    return span_of(holder, effect);
}

// The most seconds inside a clock for one outside.
static double fastest_pace(const Reach *reach, const Clock *clock) {
    if (clock->keys.form == VALUE_KEYS)
        return extremes_of(reach, &clock->keys).fastest /
               sqrt(3); // a number fills three components
    Extremes scale = extremes_of(reach, &clock->scale);
    return fmax(fabs(scale.least), fabs(scale.greatest));
}

// Takes the reach's times from the outside of a clock to its inside.
static void pass_clock(Reach *reach, const Clock *clock) {
    double from = reach->from;
    double to = reach->to;
    const Value *keys = &clock->keys;
    if (keys->form == VALUE_KEYS) {
        double ends[] = {value_number_at(keys, from), value_number_at(keys, to)};
        reach->from = fmin(ends[0], ends[1]);
        reach->to = fmax(ends[0], ends[1]);
        for (const Key *key = keys->keys; key < keys->keys + keys->count; key++) {
            if (key->time < from || key->time > to)
                continue;
            reach->from = fmin(reach->from, key->value.x);
            reach->to = fmax(reach->to, key->value.x);
        }
    } else {
        Extremes scale = extremes_of(reach, &clock->scale);
        reach->from = fmin(fmin(from * scale.least, from * scale.greatest),
                           fmin(to * scale.least, to * scale.greatest));
        reach->to = fmax(fmax(from * scale.least, from * scale.greatest),
                         fmax(to * scale.least, to * scale.greatest));
    }
    double pace = fastest_pace(reach, clock);
    reach->pace *= pace;
    reach->frame = fmin(reach->frame * pace, fmax(reach->to - reach->from, reach->frame));
    reach->speed /= fmax(pace, 1.0 / MOST_TIME_SCALE);
}

Reach reach_of_shot(Estimates *estimates, const Scene *scene) {
    Reach reach = {estimates, scene, .to = scene->duration, .pace = 1,
                   .frame = scene_frame_seconds(scene)};
    pass_clock(&reach, &scene->clock);
    return reach;
}

static void add_travel(Reach *reach, const Effect *effect) {
    Extremes own = extremes_of(reach, &effect->position);
    Extremes places = {0};
    for (int i = 0; i < effect->place_count; i++) {
        Extremes place = extremes_of(reach, &effect->places[i]);
        places.fastest = fmax(places.fastest, place.fastest);
        places.distance = fmax(places.distance, place.distance);
    }
    double scale = fmax(extremes_of(reach, &effect->scale).least, LEAST_EFFECT_SCALE);
    reach->speed = (reach->speed + own.fastest + places.fastest) / scale;
    reach->distance = (reach->distance + own.distance + places.distance) / scale;
}

// How long after its event a copy can be seen.
static double oldest_copy(const Reach *holder, const Effect *effect) {
    double history = holder->scene->loop ? INFINITY : holder->to - span_of(holder, NULL).begin;
    double age = fmin(history, span_of(holder, effect).end);
    // Endless copies of events that have always been coming are refused, so these began in the
    // shot.
    return fmax(age < INFINITY ? age : holder->to - fmin(holder->from, 0), 0);
}

Reach reach_inside(const Reach *holder, const Effect *effect) {
    Reach reach = *holder;
    Extremes start = extremes_of(holder, &effect->start);
    if (effect->parent_name) {
        reach.from = 0;
        reach.to = oldest_copy(holder, effect);
    } else if (holder->scene->loop && isfinite(span_of(holder, effect).end)) {
        reach.to = fmax(reach.to, span_of(holder, effect).end);
    }
    reach.from -= start.greatest;
    reach.to -= start.least;
    add_travel(&reach, effect);
    pass_clock(&reach, &effect->clock);
    pass_clock(&reach, &effect->scene->clock);
    reach.scene = effect->scene;
    return reach;
}

static double first_birth(const Emitter *emitter) {
    double time = 0;
    for (; emitter; emitter = emitter->parent)
        time += emitter->start + emitter->delay +
                (emitter->parent_bolt ? emitter->parent_bolt->start : 0);
    return time;
}

static double within_shot(const Reach *reach, const Emitter *emitter, double age) {
    if (reach->scene->loop && age < FOREVER)
        return age;
    return fmin(age, fmax(reach->to - first_birth(emitter), scene_period(reach->scene)));
}

double oldest_age(const Reach *reach, const Emitter *emitter) {
    return within_shot(reach, emitter, extremes_of(reach, &emitter->lifetime).greatest);
}

double oldest_with_sweep(const Reach *reach, const Emitter *emitter) {
    return within_shot(reach, emitter,
                       extremes_of(reach, &emitter->lifetime).greatest +
                           emitter_sweep_seconds(emitter));
}

static double births_alone(const Reach *reach, const Emitter *emitter, double seconds) {
    double cycle = emitter->duration + emitter->delay;
    double cycles = emitter->loop ? floor(seconds / cycle) + 1 : 1;
    double active = fmin(seconds, cycles * emitter->duration);
    double bursts = emitter->every > 0 ? cycles + floor(active / emitter->every) : cycles;
    if (emitter->repeats > 0)
        bursts = fmin(bursts, cycles * emitter->repeats);
    Extremes own = extremes_of(reach, &emitter->position);
    Extremes followed = extremes_of(reach, &emitter->follow);
    double travel = fmin(own.distance, own.fastest * active) +
                    fmin(followed.distance, followed.fastest * active) +
                    fmin(reach->distance, reach->speed * active);
    return extremes_of(reach, &emitter->rate).greatest * active + emitter->burst * bursts +
           emitter->per_distance * travel;
}

double births_an_event(const Reach *reach, const Emitter *emitter, double seconds) {
    double emitting = fmin(emitter->duration, seconds);
    if (emitter->trigger == TRIGGER_LIFE)
        emitting = fmin(emitting, oldest_age(reach, emitter->parent));
    return emitter->burst + extremes_of(reach, &emitter->rate).greatest * emitting;
}

// The most events that a parent, which is a bolt or else an emitter, has within any `seconds`.
static double events_within(const Reach *reach, const Emitter *parent, const Bolt *bolt,
                            Trigger trigger, double seconds) {
    if (bolt) {
        const double usual_strokes = 4;
        double strokes = fmax(extremes_of(reach, &bolt->strokes).greatest, usual_strokes);
        return (1 + bolt->rate * seconds) * (bolt->type == BOLT_STRIKE ? strokes : 1);
    }
    if (trigger != TRIGGER_BIRTH || parent->sweep.present)
        seconds += oldest_with_sweep(reach, parent);
    return (trigger == TRIGGER_BOUNCE ? MOST_FIRING_BOUNCES : 1) *
           births_within(reach, parent, seconds);
}

// How many periods of a loop fit into `seconds`, which becomes one of them.
static double split_into_periods(const Reach *reach, double *seconds) {
    double period = scene_period(reach->scene);
    if (period == 0 || *seconds <= period)
        return 1;
    double periods = ceil(*seconds / period);
    *seconds = period;
    return periods;
}

double births_within(const Reach *reach, const Emitter *emitter, double seconds) {
    double period = scene_period(reach->scene);
    if (period > 0 && emitter_shows_forever(emitter))
        seconds = fmin(seconds, period);
    if (emitter->trigger == TRIGGER_NONE) {
        double periods = split_into_periods(reach, &seconds);
        return periods * births_alone(reach, emitter, seconds);
    }
    return births_an_event(reach, emitter, seconds) *
           events_within(reach, emitter->parent, emitter->parent_bolt, emitter->trigger,
                         seconds + (isfinite(emitter->duration) ? emitter->duration : 0));
}

// The most events that an effect's parent has within any `seconds` of the holder's.
static double parent_events_within(const Reach *holder, const Effect *effect, double seconds) {
    Reach reach = *holder;
    double times = split_into_periods(&reach, &seconds);
    for (int i = 0; i < effect->parent_depth; i++) {
        const Effect *within = effect->parent_path[i];
        times *= copies_within(&reach, within, seconds);
        double pace =
            fastest_pace(&reach, &within->clock) * fastest_pace(&reach, &within->scene->clock);
        seconds = pace > 0 ? seconds * pace : 0;
        reach = reach_inside(&reach, within);
        times *= split_into_periods(&reach, &seconds);
    }
    const Bolt *bolt = effect->parent_bolt;
    if (!reach.scene->loop)
        seconds =
            fmin(seconds, fmax(reach.to - (bolt ? bolt->start : first_birth(effect->parent)), 0));
    double events = events_within(&reach, effect->parent, bolt, effect->trigger, seconds);
    return events > 0 ? times * events : 0;
}

double copies_within(const Reach *holder, const Effect *effect, double seconds) {
    double copies = (double)effect->copies * MAX(effect->place_count, 1);
    Span span = span_of(holder, effect);
    double lasts = fmax(span.end - (isfinite(span.begin) ? span.begin : 0), 0);
    if (effect->parent_name)
        return copies * parent_events_within(holder, effect, seconds + lasts);
    // A loop begins an effect that ends again in each period.
    Extremes start = extremes_of(holder, &effect->start);
    lasts -= start.greatest - start.least;
    return isfinite(span.end - span.begin) ? copies * split_into_periods(holder, &lasts) : copies;
}
