#include "load/checks/particle_budget.h"

#include "load/binding/block.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// Of a Value's first component, at its keys.
typedef struct {
    double greatest;
    double fastest, distance; // between keys, of all three components
} Extremes;

typedef struct {
    Loader *loader;
    const Scene *scene;
    GHashTable *extremes; // by keys, which many emitters may share
} Budget;

static Extremes extremes_of(Budget *budget, const Value *value) {
    Extremes *found = g_hash_table_lookup(budget->extremes, value->keys);
    if (found)
        return *found;
    found = g_new0(Extremes, 1);
    g_hash_table_insert(budget->extremes, (Key *)value->keys, found);
    for (int i = 0; i < value->count; i++) {
        const Key *key = &value->keys[i];
        found->greatest = fmax(found->greatest, key->value.x);
        if (i == 0 || value->form != VALUE_KEYS)
            continue;
        double distance = glms_vec3_distance(key[-1].value, key->value);
        found->distance += distance;
        found->fastest = fmax(found->fastest, distance / (key->time - key[-1].time));
    }
    return *found;
}

// The longest that a particle is alive before the scene ends.
static double oldest_age(Budget *budget, const Emitter *emitter) {
    double lifetime = extremes_of(budget, &emitter->lifetime).greatest;
    double first_birth = 0;
    for (; emitter; emitter = emitter->parent)
        first_birth += emitter->start + emitter->delay +
                       (emitter->parent_bolt ? emitter->parent_bolt->start : 0);
    return budget->scene->loop ? lifetime
                               : fmin(lifetime, fmax(budget->scene->duration - first_birth, 0));
}

static double births_alone(Budget *budget, const Emitter *emitter, double seconds) {
    double cycle = emitter->duration + emitter->delay;
    double cycles = emitter->loop ? floor(seconds / cycle) + 1 : 1;
    double active = fmin(seconds, cycles * emitter->duration);
    double bursts = emitter->every > 0 ? cycles + floor(active / emitter->every) : cycles;
    if (emitter->repeats > 0)
        bursts = fmin(bursts, cycles * emitter->repeats);
    Extremes own = extremes_of(budget, &emitter->position);
    Extremes followed = extremes_of(budget, &emitter->follow);
    double travel = fmin(own.distance, own.fastest * active) +
                    fmin(followed.distance, followed.fastest * active);
    return extremes_of(budget, &emitter->rate).greatest * active + emitter->burst * bursts +
           emitter->per_distance * travel;
}

static double births_an_event(Budget *budget, const Emitter *emitter, double seconds) {
    double emitting = fmin(emitter->duration, seconds);
    if (emitter->trigger == TRIGGER_LIFE)
        emitting = fmin(emitting, oldest_age(budget, emitter->parent));
    return emitter->burst + extremes_of(budget, &emitter->rate).greatest * emitting;
}

// The most that are born within any `seconds`.
static double births_within(Budget *budget, const Emitter *emitter, double seconds) {
    double period = scene_period(budget->scene);
    if (emitter->trigger == TRIGGER_NONE && period > 0 && seconds > period)
        return births_alone(budget, emitter, period) * ceil(seconds / period);
    if (emitter->trigger == TRIGGER_NONE)
        return births_alone(budget, emitter, seconds);
    double each = births_an_event(budget, emitter, seconds);
    double reach = seconds + (isfinite(emitter->duration) ? emitter->duration : 0);
    const Bolt *bolt = emitter->parent_bolt;
    if (bolt) {
        const double usual_strokes = 4;
        double strokes = fmax(extremes_of(budget, &bolt->strokes).greatest, usual_strokes);
        return each * (1 + bolt->rate * reach) * (bolt->type == BOLT_STRIKE ? strokes : 1);
    }
    if (emitter->trigger == TRIGGER_BOUNCE)
        each *= MOST_FIRING_BOUNCES;
    if (emitter->trigger != TRIGGER_BIRTH)
        reach += oldest_age(budget, emitter->parent);
    return each * births_within(budget, emitter->parent, reach);
}

static const char *spawning_field(const Block *block) {
    if (block_get(block, "rate"))
        return "rate";
    return block_get(block, "burst") ? "burst" : "per_distance";
}

static void check_limit(Block *block, const char *field, double amount, int limit,
                        const char *what) {
    if (amount > limit && block->valid)
        block_error(block, field, "'%s' needs about %s %s; the limit is %s",
                    ((const Emitter *)block->object)->name, spelling_rough_words(amount).text, what,
                    spelling_words(limit).text);
}

static void check_emitter(Budget *budget, Block *block, double age) {
    const Emitter *emitter = block->object;
    if (emitter->trigger != TRIGGER_NONE)
        check_limit(block, spawning_field(block), births_an_event(budget, emitter, MOST_SECONDS),
                    MOST_PARTICLES_AN_EVENT, "particles from one event");
    if (emitter->trigger == TRIGGER_LIFE)
        check_limit(block, "rate", births_an_event(budget, emitter, age), MOST_EVENTS_A_PARENT,
                    "live particles behind each parent (`rate` times `lifetime`)");
    if (emitter->force_count == 0)
        return;
    check_limit(block, block_get(block, "step") ? "step" : "lifetime", age / emitter->step,
                MOST_STEPS, "steps in one life (`lifetime` divided by `step`)");
    check_limit(block, "trail", emitter->trail.length / emitter->step, MOST_TRAIL_STEPS,
                "steps in a trail (its `length` divided by `step`)");
}

void check_particle_budget(Loader *loader, const Scene *scene) {
    g_autoptr(GHashTable) extremes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Budget budget = {loader, scene, extremes};
    double total = 0;
    double most = -1;
    Block *largest = NULL;
    bool costly = false;
    for (int i = 0; i < scene->emitter_count; i++) {
        const Emitter *emitter = &scene->emitters[i];
        Block *block = loader_block(loader, emitter);
        double age = oldest_age(&budget, emitter);
        check_emitter(&budget, block, age);
        double live = births_within(&budget, emitter, age) *
                      (1 + (emitter->trail.length > 0 ? emitter->trail.segments : 0));
        total += live;
        if (live > most) {
            most = live;
            largest = block;
        }
        costly |= emitter->blend != BLEND_ADD || emitter->force_count > 0;
    }
    int limit = costly ? MOST_LIVE_COSTLY_PARTICLES : MOST_LIVE_PARTICLES;
    if (largest && largest->valid && total > limit)
        block_error(largest, spawning_field(largest),
                    "the scene needs about %s live particles and trail segments, %s of them for "
                    "'%s'; the limit is %s%s",
                    spelling_rough_words(total).text, spelling_rough_words(most).text,
                    ((const Emitter *)largest->object)->name, spelling_words(limit).text,
                    costly ? " when any emitter has `forces` or a `blend` other than add" : "");
}
