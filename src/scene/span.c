#include "scene/span.h"

#include <glib.h>

static const Span NOTHING = {INFINITY, -INFINITY, -INFINITY, 0, 0};
static const Span ALWAYS = {-INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};

typedef struct {
    double least, most;
} Bounds;

static Bounds bounds_of(const Value *value) {
    vec3s least;
    vec3s most;
    value_bounds(value, &least, &most);
    return (Bounds){least.x, most.x};
}

static bool is_empty(Span span) {
    return span.begin > span.end;
}

static Span joined(Span a, Span b) {
    return (Span){fmin(a.begin, b.begin), fmax(a.end, b.end), fmax(a.last_birth, b.last_birth),
                  fmax(a.lingers, b.lingers), fmax(a.fades, b.fades)};
}

// What is set off by events that may come whenever the parent shows. `each` counts from its event.
static Span set_off(Span parent, Span each) {
    if (is_empty(parent) || is_empty(each))
        return NOTHING;
    return (Span){parent.begin + each.begin, parent.end + each.end, parent.last_birth,
                  parent.lingers + fmax(each.end, 0),
                  parent.fades + fmax(fmin(each.end, each.last_birth + each.fades), 0)};
}

static Span bolt_span(const Bolt *bolt) {
    double start = bolt->start;
    if (bolt->type != BOLT_ARC) {
        double last = bolt->rate > 0 ? bolt->end : start;
        return (Span){start, last + bolt->duration, last, bolt->duration, bolt->duration};
    }
    double end = start + bolt->duration;
    if (bolt->rate == 0)
        return (Span){start, end, start + bolt->hop * bolt->through_count, bolt->duration,
                      bolt->duration};
    // A loop stretches a path, so that a whole number of them fills its period.
    double path = fmin(bolt->duration, 2 / bolt->rate);
    return (Span){start, end, end, path, path};
}

bool emitter_lives_forever(const Emitter *emitter) {
    return emitter->lifetime.form == VALUE_CONSTANT &&
           value_number_at(&emitter->lifetime, 0) == FOREVER;
}

bool emitter_shows_forever(const Emitter *emitter) {
    return emitter_lives_forever(emitter) || isinf(emitter_sweep_seconds(emitter));
}

double emitter_sweep_seconds(const Emitter *emitter) {
    const Sweep *sweep = &emitter->sweep;
    return sweep->present ? sweep->duration + sweep->hold.duration : 0;
}

// From an emitter's first birth to its last.
static double emitting_seconds(const Emitter *emitter) {
    if (emitter->loop)
        return INFINITY;
    double seconds = emitter->per_distance > 0 ? INFINITY : 0;
    if (emitter->burst > 0 && emitter->every > 0)
        seconds = fmax(seconds,
                       emitter->repeats > 0 ? emitter->every * (emitter->repeats - 1) : INFINITY);
    const Value *rate = &emitter->rate;
    if (emitter->trigger != TRIGGER_LIFE && value_is_used(rate)) {
        const Key *last = &rate->keys[rate->count - 1];
        seconds = fmax(seconds,
                       last->value.x > 0 ? INFINITY : last->time - emitter->start - emitter->delay);
    }
    return fmin(seconds, emitter->duration);
}

Span emitter_span(const Emitter *emitter) {
    double life = emitter_lives_forever(emitter) ? INFINITY : bounds_of(&emitter->lifetime).most;
    life += emitter_sweep_seconds(emitter);
    double first = emitter->start + emitter->delay;
    double last = first + emitting_seconds(emitter);
    Span own = {first, last + life, last, life, isfinite(life) ? life : 0};
    if (emitter->parent)
        return set_off(emitter_span(emitter->parent), own);
    return emitter->parent_bolt ? set_off(bolt_span(emitter->parent_bolt), own) : own;
}

static Span gas_span(const Gas *gas) {
    // The most that a source can give has gone once it has fallen by e this often.
    const double fallings = 20;
    double lingers =
        fallings / gas->fade + fallings / (gas->cooling / 4) + fallings / (gas->burn / 4);
    double last = gas->start;
    for (const GasSource *source = gas->sources; source < gas->sources + gas->source_count;
         source++)
        last = fmax(last, fmin(source->start + source->duration,
                               source->emitter ? emitter_span(source->emitter).end : INFINITY));
    return (Span){gas->start, last + lingers, last, lingers, isfinite(lingers) ? lingers : 0};
}

static bool shows_at(Span span, const Key *key) {
    return key->value.x >= span.begin && key->value.x <= span.end;
}

// A span on the inside of a clock, as it is on the outside.
static Span outside(const Clock *clock, Span inside) {
    if (is_empty(inside))
        return NOTHING;
    Span span = ALWAYS;
    if (clock->keys.form == VALUE_KEYS) {
        const Key *first = clock->keys.keys;
        const Key *last = first + clock->keys.count - 1;
        if (!shows_at(inside, first))
            span.begin = first->time;
        if (!shows_at(inside, last))
            span.end = last->time;
        span.last_birth = last->time;
        return span;
    }
    Bounds pace = bounds_of(&clock->scale);
    if (pace.least <= 0 && pace.most >= 0)
        return ALWAYS;
    bool forwards = pace.least > 0;
    double begin = forwards ? inside.begin : inside.end;
    double end = forwards ? inside.end : inside.begin;
    double last_birth = forwards ? inside.last_birth : end;
    return (Span){fmin(begin / pace.least, begin / pace.most),
                  fmax(end / pace.least, end / pace.most),
                  fmax(last_birth / pace.least, last_birth / pace.most),
                  forwards ? inside.lingers / pace.least : INFINITY,
                  forwards ? inside.fades / pace.least : INFINITY};
}

static Span scene_span(const Scene *scene) {
    Span span = scene_span_once(scene);
    return scene->loop && !is_empty(span)
               ? (Span){-INFINITY, INFINITY, INFINITY, span.lingers, span.fades}
               : span;
}

// Of one copy, on the effect's own clock.
static Span own_span(const Effect *effect) {
    Span span = outside(&effect->scene->clock, scene_span(effect->scene));
    span.last_birth = fmin(span.last_birth, effect->duration);
    span.end = fmin(span.end, effect->duration + span.lingers);
    return span;
}

Span effect_span(const Effect *effect) {
    Span span = outside(&effect->clock, own_span(effect));
    Bounds start = bounds_of(&effect->start);
    return (Span){span.begin + start.least, span.end + start.most, span.last_birth + start.most,
                  span.lingers, span.fades};
}

typedef struct {
    bool is_known;
    Span span;
} KnownSpan;

// Many effects may have their parents in one sibling, which `known` spares from as many walks.
static Span span_in_holder(const Scene *holder, const Effect *effect, KnownSpan *known) {
    KnownSpan *own = &known[effect - holder->effects];
    if (own->is_known)
        return own->span;
    Span span = effect_span(effect);
    if (effect->parent_depth > 0)
        span = set_off(span_in_holder(holder, effect->parent_path[0], known), span);
    else if (effect->parent)
        span = set_off(emitter_span(effect->parent), span);
    else if (effect->parent_bolt)
        span = set_off(bolt_span(effect->parent_bolt), span);
    *own = (KnownSpan){true, span};
    return span;
}

Span scene_span_once(const Scene *scene) {
    Span span = NOTHING;
    for (int i = 0; i < scene->emitter_count; i++)
        span = joined(span, emitter_span(&scene->emitters[i]));
    for (int i = 0; i < scene->bolt_count; i++)
        span = joined(span, bolt_span(&scene->bolts[i]));
    for (int i = 0; i < scene->gas_count; i++)
        span = joined(span, gas_span(&scene->gases[i]));
    g_autofree KnownSpan *known = g_new0(KnownSpan, (size_t)scene->effect_count);
    for (int i = 0; i < scene->effect_count; i++)
        span = joined(span, span_in_holder(scene, &scene->effects[i], known));
    return span;
}

double scene_fades(const Scene *scene) {
    return scene_span(scene).fades;
}

double scene_last_birth(const Scene *scene) {
    return scene_span(scene).last_birth;
}

double effect_lasts(const Effect *effect) {
    return fmax(own_span(effect).end, 0);
}

typedef struct {
    void (*visit)(const ScenePart *part, void *context);
    void *context;
    GString *name;
} Walk;

static void visit_part(const Walk *walk, size_t prefix, const char *name, ScenePart part) {
    part.name = g_string_append(g_string_truncate(walk->name, prefix), name)->str;
    walk->visit(&part, walk->context);
}

static void visit_scene(const Walk *walk, const Scene *scene) {
    size_t prefix = walk->name->len;
    for (int i = 0; i < scene->emitter_count; i++)
        visit_part(walk, prefix, scene->emitters[i].name,
                   (ScenePart){.scene = scene, .emitter = &scene->emitters[i]});
    for (int i = 0; i < scene->bolt_count; i++)
        visit_part(walk, prefix, scene->bolts[i].name,
                   (ScenePart){.scene = scene, .bolt = &scene->bolts[i]});
    for (int i = 0; i < scene->gas_count; i++)
        visit_part(walk, prefix, scene->gases[i].name,
                   (ScenePart){.scene = scene, .gas = &scene->gases[i]});
    for (int i = 0; i < scene->effect_count; i++) {
        const Effect *effect = &scene->effects[i];
        visit_part(walk, prefix, effect->name, (ScenePart){.scene = scene, .effect = effect});
        g_string_append_c(walk->name, '.');
        visit_scene(walk, effect->scene);
    }
}

void scene_visit(const Scene *scene, void (*visit)(const ScenePart *part, void *context),
                 void *context) {
    g_autoptr(GString) name = g_string_new(NULL);
    visit_scene(&(Walk){visit, context, name}, scene);
}

static void note_distortion(const ScenePart *part, void *found) {
    *(bool *)found |= part->emitter && part->emitter->blend == BLEND_DISTORT;
}

bool scene_distorts(const Scene *scene) {
    bool found = false;
    scene_visit(scene, note_distortion, &found);
    return found;
}
