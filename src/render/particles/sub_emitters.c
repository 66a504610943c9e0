#include "render/particles/sub_emitters.h"

G_STATIC_ASSERT(MOST_BOUNCE_EVENTS == MOST_FIRING_BOUNCES);

// One parent's events fit a window of a buffer.
enum { MOST_EVENT_RUNS = 1 << 15, MOST_EVENTS_PER_PARENT = 1 << 20 };

// A sub-emitter's visit, while its parent's particles go by.
typedef struct {
    Spawner *child;
    const Visit *visit;
    Window events;
} EventSearch;

// How many of one parent's events a frame may need.
static int events_per_parent(const EventSearch *search, const Births *parents) {
    const Emitter *emitter = search->child->setup->emitter;
    if (emitter->trigger != TRIGGER_LIFE)
        return emitter->trigger == TRIGGER_BOUNCE ? MOST_BOUNCE_EVENTS : 1;
    double span = fmin(search->events.oldest - search->events.newest,
                       fmin(search->child->parent->setup->longest_life, emitter->duration));
    // This bounds endless lives. Each change moves the children's states, so it only doubles.
    double lived = exp2(ceil(log2(fmax(parents->oldest - search->events.newest, 1))));
    // The shutter's share of the span differs from frame to frame by its rounding.
    return (int)fmin(fmin(span, lived) / stream_interval(emitter, STREAM_RATE) + 3.01,
                     MOST_PARTICLES);
}

// Leaves a place for each of the parents' events in spawning->events.
static void find_events(Spawning *spawning, const EventSearch *search, const Births *parents,
                        int events) {
    const Spawner *child = search->child;
    const Emitter *emitter = child->setup->emitter;
    Traits traits = child->parent->setup->traits;
    traits.on_birth = emitter->trigger == TRIGGER_BIRTH;
    traits.on_life = emitter->trigger == TRIGGER_LIFE;
    traits.on_bounce = emitter->trigger == TRIGGER_BOUNCE;
    traits.on_death = emitter->trigger == TRIGGER_DEATH;
    traits.gives_velocity = value_is_used(&emitter->inherit_velocity);
    traits.gives_color = emitter->inherit_color;
    store_zero(spawning->gpu, &spawning->events, child->parent->setup,
               (size_t)parents->count * (size_t)events * sizeof(RunTexels));
    Work work = births_bind(spawning, parents, KERNEL_EVENTS, &traits);
    work.newest = (float)search->events.newest;
    work.oldest = (float)search->events.oldest;
    work.events_per_parent = events;
    work.child_key = stream_key(parents->copy->take.seed, emitter, child->stream);
    work.child_count = (uint32_t)stream_count_per_event(emitter, child->stream);
    work.child_delay = (float)(emitter->start + emitter->delay);
    work.child_interval = (float)stream_interval(emitter, child->stream);
    work.child_rate = value_number_at(&emitter->rate, 0);
    work.child_duration = (float)fmin(emitter->duration, FLT_MAX);
    kernel_store(&spawning->kernels, STORE_OUTPUT, &spawning->events);
    int shares = (events + EVENTS_PER_INVOCATION - 1) / EVENTS_PER_INVOCATION;
    kernel_run(&spawning->kernels, &work, parents->count * shares);
}

// How an event's particles are cut into runs.
typedef struct {
    int length, runs;
} Cut;

// A spell that lasts much longer than its particles is cut up, so that its dead parts are skipped.
static Cut cut_of(const Spawner *child) {
    int count = MAX(stream_count_per_event(child->setup->emitter, child->stream), 1);
    double interval = stream_interval(child->setup->emitter, child->stream);
    double wanted = interval > 0 ? ceil(child->setup->longest_stay / interval / 4) : count;
    int length = (int)CLAMP(wanted, 1, count);
    return (Cut){length, (count + length - 1) / length};
}

static void append_live_runs(GArray *runs, const RunTexels *event, Cut cut, Window births) {
    float seconds = (float)cut.length * event->interval;
    double first = cut.runs > 1 ? fmax(floor((event->age - births.oldest) / seconds), 0) : 0;
    double last = cut.runs > 1 ? floor((event->age - births.newest) / seconds) : 0;
    for (int i = (int)fmin(first, cut.runs); i < cut.runs && i <= last; i++) {
        RunTexels run = *event;
        run.first = (uint32_t)(i * cut.length);
        run.count = MIN((uint32_t)cut.length, event->count - run.first);
        run.ordinal = event->ordinal * (uint32_t)cut.runs + (uint32_t)i;
        run.age -= (float)i * seconds;
        run.clock.y += (float)i * seconds;
        g_array_append_val(runs, run);
    }
}

// Turns the places for events, most of them empty, into the child's live runs. Returns how many.
static int gather_runs(Spawning *spawning, const EventSearch *search, Cut cut) {
    const RunTexels *events = store_map(spawning->gpu, &spawning->events);
    if (!events)
        return 0;
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof *events);
    for (size_t i = 0; i < spawning->events.size / sizeof *events; i++)
        if (events[i].count > 0)
            append_live_runs(runs, &events[i], cut, search->visit->births);
    store_unmap(&spawning->events);
    store_fill(spawning->gpu, spawning->run_stores->pdata[search->child->depth],
               search->child->setup, runs->data, runs->len * sizeof *events);
    return (int)runs->len;
}

static void spawn_children(Spawning *spawning, const Births *all_parents, void *data) {
    const EventSearch *search = data;
    Spawner *child = search->child;
    const Emitter *emitter = child->setup->emitter;
    int events = events_per_parent(search, all_parents);
    Cut cut = cut_of(child);
    // Most of these places are empty, so there may be more of them than live particles.
    double total = (double)all_parents->total * events * cut.runs * cut.length;
    if (total > 8 * MOST_PARTICLES || events > MOST_EVENTS_PER_PARENT) {
        spawner_fail_too_many(spawning, child);
        return;
    }
    Births children = {child,
                       all_parents->copy,
                       spawning->run_stores->pdata[child->depth],
                       cut.length,
                       .total = (int64_t)total,
                       .oldest = all_parents->oldest - emitter->start - emitter->delay};
    int most_parents = MAX(MOST_EVENT_RUNS / events, 1);
    for (int first = 0; first < all_parents->count && !spawning->gpu->error;
         first += most_parents) {
        Births parents = births_part(all_parents, first, most_parents);
        find_events(spawning, search, &parents, events);
        int64_t runs = gather_runs(spawning, search, cut);
        spawner_hand_over(spawning, children, runs * cut.length, search->visit);
    }
}

// When the parents of the events in a window were born.
static Window parent_births(const Spawner *child, Window events) {
    const Emitter *emitter = child->setup->emitter;
    const EmitterSetup *parent = child->parent->setup;
    double earliest = emitter->trigger == TRIGGER_DEATH ? fmax(parent->shortest_life, 0) : 0;
    double latest = emitter->trigger == TRIGGER_BIRTH ? 0
                    : emitter->trigger == TRIGGER_LIFE
                        ? fmin(parent->longest_life, emitter->duration)
                        : parent->longest_life;
    return (Window){events.newest + earliest, events.oldest + latest + parent->longest_wait};
}

void sub_emitter_follow(Spawning *spawning, Spawner *child, const Visit *visit) {
    const Emitter *emitter = child->setup->emitter;
    double delay = emitter->start + emitter->delay;
    double emitting = (stream_count_per_event(emitter, child->stream) - 1) *
                      stream_interval(emitter, child->stream);
    Window events = {visit->births.newest + delay, visit->births.oldest + delay + emitting};
    double settle_ago = emitter->trigger == TRIGGER_DEATH ? AT_DEATH : fmin(events.oldest, FOREVER);
    spawner_follow(spawning, child->parent,
                   &(Visit){visit->copy, visit->allowed, events, parent_births(child, events),
                            settle_ago, spawn_children, &(EventSearch){child, visit, events},
                            emitter->trigger == TRIGGER_BOUNCE});
}

static void collect_events(Spawning *spawning, const Births *births, void *events) {
    const RunTexels *runs = births->runs->bytes;
    double now = copy_time(births->copy, spawning->frame_time);
    for (const RunTexels *run = runs + births->first; run < runs + births->first + births->count;
         run++) {
        vec3s place = glms_vec3(run->origin);
        CopyEvent event = {now - run->age,
                           births->spawner->parent->setup->carrying.drifts
                               ? placement_apply(run->drift, place)
                               : place,
                           run->key};
        g_array_append_val((GArray *)events, event);
    }
}

// They are the births of a sub-emitter that gives one particle for each.
void sub_emitter_find_events(void *context, const Copy *copy, const Effect *effect, Interval window,
                             GArray *events) {
    Spawning *spawning = context;
    const Emitter emitter = {
        .name = effect->name, .burst = 1, .parent = effect->parent, .trigger = effect->trigger};
    const EmitterSetup setup = {.emitter = &emitter, .node = copy->node, .is_native = true};
    double now = copy_time(copy, spawning->frame_time);
    Window ages = {now - window.closes, now - window.opens};
    Visit visit = {copy, copy->take.births, ages, ages, .consume = collect_events, .data = events};
    g_autoptr(GPtrArray) spawners = spawners_of(spawning, &setup);
    for (guint i = 0; i < spawners->len; i++)
        spawner_follow(spawning, spawners->pdata[i], &visit);
}
