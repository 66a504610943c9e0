#include "render/particles/spawner.h"

#include "scene/limits.h"

G_STATIC_ASSERT(MOST_BOUNCE_EVENTS == MOST_FIRING_BOUNCES);

enum { MOST_AT_ONCE = 1 << 22, MOST_EVENT_RUNS = 1 << 15 };
// One parent's events, and the states that one dispatch settles, each fit a window of a buffer.
enum { MOST_EVENTS_PER_PARENT = 1 << 20, STATES_PER_WINDOW = 1 << 21 };

// Twice what a scene is checked against, as a frame past its end may hold more.
static const double MOST_PARTICLES = 2e8;
// Wider than any rounding of a float age.
static const double AGE_SLACK = 1e-4;

struct Spawner {
    EmitterSetup *setup;
    Stream stream;
    Spawner *parent;    // either this,
    Schedule *schedule; // or this
    int depth;
    GArray *last_runs; // of the last frame, to carry the ordinals on
    uint32_t first_run_ordinal;
    Buffer states;
    int state_mask;
    Program *settle_program, *events_program;
};

// The ages, at the frame's time, of the moments in particles' lives that matter.
typedef struct {
    double newest, oldest;
} Window;

typedef struct {
    Window window;
    Window births;     // of the particles that may have such a moment
    double settle_ago; // how long ago the first position is needed; negative for "at death"
    BirthsConsumer consume;
    void *data;
} Visit;

// As particles/spawn.glsl reads it.
typedef struct {
    uint32_t key, first, count, ordinal;
    float age, interval;
    vec2s clock;
    vec4s origin, velocity, tint;
} RunTexels;
G_STATIC_ASSERT(sizeof(RunTexels) == (size_t)RUN_TEXELS * TEXEL_BYTES);

static void free_buffer(void *buffer) {
    buffer_clear(buffer);
    g_free(buffer);
}

void spawning_init(Spawning *spawning, Gpu *gpu, Emitters *emitters, Lightning *lightning) {
    *spawning = (Spawning){.gpu = gpu,
                           .emitters = emitters,
                           .lightning = lightning,
                           .integrals = rate_integrals_new(),
                           .feedback.format = GL_R32I,
                           .wishes.format = GL_RG32I,
                           .pieces.format = GL_RGBA32I,
                           .run_buffers = g_ptr_array_new_with_free_func(free_buffer)};
    buffer_upload(gpu, &spawning->feedback, &(Feedback){0}, sizeof(Feedback));
}

void spawning_clear(Spawning *spawning) {
    g_clear_pointer(&spawning->integrals, g_hash_table_unref);
    buffer_clear(&spawning->feedback);
    buffer_clear(&spawning->wishes);
    buffer_clear(&spawning->pieces);
    g_clear_pointer(&spawning->run_buffers, g_ptr_array_unref);
}

static void spawner_free(void *data) {
    Spawner *spawner = data;
    g_clear_pointer(&spawner->parent, spawner_free);
    g_free(spawner->schedule);
    g_clear_pointer(&spawner->last_runs, g_array_unref);
    buffer_clear(&spawner->states);
    g_free(spawner);
}

static Spawner *spawner_new(Spawning *spawning, const Emitter *emitter, Stream stream,
                            Spawner *parent) {
    Spawner *spawner = g_new(Spawner, 1);
    *spawner = (Spawner){.setup = emitters_find(spawning->emitters, emitter),
                         .stream = stream,
                         .parent = parent,
                         .depth = parent ? parent->depth + 1 : 0,
                         .states.format = GL_RGBA32UI};
    if (!parent)
        spawner->schedule =
            schedule_new(spawning->emitters->stage->scene, emitter, stream,
                         spawner->setup->longest_life, spawning->lightning, spawning->integrals);
    if (spawner->depth == (int)spawning->run_buffers->len)
        g_ptr_array_add(spawning->run_buffers,
                        g_memdup2(&(Buffer){.format = GL_RGBA32UI}, sizeof(Buffer)));
    return spawner;
}

GPtrArray *spawners_of(Spawning *spawning, const Emitter *emitter) {
    GPtrArray *found = g_ptr_array_new_with_free_func(spawner_free);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        if (!emitter_has_stream(emitter, stream))
            continue;
        if (!emitter->parent) {
            g_ptr_array_add(found, spawner_new(spawning, emitter, stream, NULL));
            continue;
        }
        g_autoptr(GPtrArray) parents = spawners_of(spawning, emitter->parent);
        while (parents->len > 0)
            g_ptr_array_add(
                found, spawner_new(spawning, emitter, stream, g_ptr_array_steal_index(parents, 0)));
    }
    return found;
}

Births births_part(const Births *births, int first, int most) {
    Births part = *births;
    part.first += first;
    part.count = MIN(most, births->count - first);
    return part;
}

void births_bind(Spawning *spawning, const Births *births, Program *program) {
    Gpu *gpu = spawning->gpu;
    const Spawner *spawner = births->spawner;
    gpu_use(gpu, program);
    emitter_bind_slots(spawning->emitters, spawner->setup);
    buffer_bind_fetch(births->runs, FETCH_INPUT);
    buffer_bind_fetch(&spawner->states, FETCH_EXTRA);
    buffer_bind_store(gpu, &spawning->feedback, STORE_FEEDBACK);
    glUniform1i(gpu_uniform(gpu, "first_particle"), births->first);
    glUniform1i(gpu_uniform(gpu, "particle_count"), births->count);
    glUniform1i(gpu_uniform(gpu, "run_length"), births->run_length);
    glUniform1ui(gpu_uniform(gpu, "state_mask"), (GLuint)spawner->state_mask);
}

Feedback spawning_take_feedback(Spawning *spawning, const Emitter *emitter) {
    Feedback feedback = {0};
    if (!spawning->gpu->error)
        glGetNamedBufferSubData(spawning->feedback.name, 0, sizeof feedback, &feedback);
    if (feedback.split || feedback.unsettled || feedback.overrun)
        buffer_zero(spawning->gpu, &spawning->feedback, 0, sizeof feedback);
    if (feedback.overrun)
        gpu_fail(spawning->gpu, STATUS_BAD_INPUT,
                 "emitter '%s' needs more steps and bounces in one frame than the driver allows; "
                 "give it a longer step, a shorter trail or less bounce",
                 emitter->name);
    return feedback;
}

static void reserve_states(Gpu *gpu, Spawner *spawner, int64_t count) {
    if (count <= spawner->state_mask)
        return;
    size_t slots = (size_t)1 << g_bit_storage((gulong)count);
    size_t bytes = slots * STATE_TEXELS * TEXEL_BYTES;
    buffer_reserve(gpu, &spawner->states, bytes);
    buffer_zero(gpu, &spawner->states, 0, bytes);
    spawner->state_mask = gpu->error ? 0 : (int)slots - 1;
}

static void settle(Spawning *spawning, const Births *births, const Visit *visit) {
    Gpu *gpu = spawning->gpu;
    Spawner *spawner = births->spawner;
    const Emitter *emitter = spawner->setup->emitter;
    if (fmin(births->oldest, spawner->setup->longest_life) / emitter->step > 2 * MOST_STEPS)
        gpu_fail(gpu, STATUS_BAD_INPUT, "emitter '%s' needs over %d million steps to reach %g s",
                 emitter->name, 2 * MOST_STEPS / 1000000, spawning->emitters->stage->time);
    reserve_states(gpu, spawner, births->total);
    if (!spawner->settle_program)
        spawner->settle_program =
            emitter_program(gpu, spawner->setup, "particles/settle", "#define REPORTS_BOUNCES 0\n");
    births_bind(spawning, births, spawner->settle_program);
    glUniform3f(gpu_uniform(gpu, "needed"), (float)visit->window.newest,
                (float)visit->window.oldest, (float)visit->settle_ago);
    const size_t state_bytes = (size_t)STATE_TEXELS * TEXEL_BYTES;
    for (int first = 0; first <= spawner->state_mask; first += STATES_PER_WINDOW) {
        int count = MIN(spawner->state_mask - first + 1, STATES_PER_WINDOW);
        buffer_bind_window(gpu, &spawner->states, STORE_OUTPUT, (size_t)first * state_bytes,
                           (size_t)count * state_bytes);
        glUniform2i(gpu_uniform(gpu, "state_window"), first * STATE_TEXELS,
                    (first + count) * STATE_TEXELS);
        do
            gpu_dispatch(gpu, births->count);
        while (spawning_take_feedback(spawning, emitter).unsettled);
    }
}

// `count` is runs times their length, which may be far more than can be handled at once.
static void hand_over(Spawning *spawning, Births all, int64_t count, const Visit *visit) {
    for (int64_t done = 0; done < count && !spawning->gpu->error; done += MOST_AT_ONCE) {
        all.count = (int)MIN(count, done + MOST_AT_ONCE);
        Births part = births_part(&all, (int)done, MOST_AT_ONCE);
        if (all.spawner->setup->emitter->force_count > 0)
            settle(spawning, &part, visit);
        visit->consume(spawning, &part, visit->data);
    }
}

// Runs slide forwards from frame to frame, so a run keeps its ordinal, and with it its states.
static void carry_ordinals(Spawner *spawner, GArray *runs) {
    const BirthRun *first = &g_array_index(runs, BirthRun, 0);
    for (guint i = 0; spawner->last_runs && i < spawner->last_runs->len; i++) {
        const BirthRun *old = &g_array_index(spawner->last_runs, BirthRun, i);
        if (old->key == first->key && old->first == first->first && old->time == first->time) {
            spawner->first_run_ordinal += i;
            break;
        }
    }
    g_clear_pointer(&spawner->last_runs, g_array_unref);
    spawner->last_runs = g_array_ref(runs);
}

static void upload_runs(Spawning *spawning, Buffer *buffer, const GArray *runs, uint32_t ordinal) {
    const Stage *stage = spawning->emitters->stage;
    double period = scene_period(stage->scene);
    RunTexels *texels = buffer_map_to_write(spawning->gpu, buffer, runs->len * sizeof *texels);
    if (!texels)
        return;
    for (guint i = 0; i < runs->len; i++) {
        const BirthRun *run = &g_array_index(runs, BirthRun, i);
        // The nudge keeps a birth on a loop's seam on the same side in every period.
        double nudge = 1e-9 * period;
        double clock = scene_wrap_time(stage->scene, run->time + nudge) - nudge;
        texels[i] = (RunTexels){.key = run->key,
                                .first = run->first,
                                .count = (uint32_t)run->count,
                                .ordinal = ordinal + i,
                                .age = (float)(stage->time - run->time),
                                .interval = (float)run->interval,
                                .clock = split_time(period > 0 ? fmax(clock, 0) : clock),
                                .origin = glms_vec4(run->origin, 0),
                                .tint = glms_vec4(run->tint, 0)};
    }
    buffer_unmap(buffer);
}

static void fail_too_many(Spawning *spawning, const Spawner *spawner) {
    gpu_fail(spawning->gpu, STATUS_BAD_INPUT,
             "emitter '%s' has over %.0f million particles at %g s", spawner->setup->emitter->name,
             MOST_PARTICLES / 1e6, spawning->emitters->stage->time);
}

static void visit_scheduled(Spawning *spawning, Spawner *spawner, const Visit *visit) {
    double now = spawning->emitters->stage->time;
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(BirthRun));
    if (!schedule_runs(spawner->schedule, now - visit->births.oldest, now - visit->births.newest,
                       MOST_PARTICLES, runs))
        fail_too_many(spawning, spawner);
    if (runs->len == 0 || spawning->gpu->error)
        return;
    carry_ordinals(spawner, runs);
    Buffer *buffer = spawning->run_buffers->pdata[0];
    upload_runs(spawning, buffer, runs, spawner->first_run_ordinal);
    int length = schedule_run_length(spawner->schedule);
    int64_t total = (int64_t)runs->len * length;
    Births all = {spawner, buffer, length, .total = total,
                  .oldest = now - g_array_index(runs, BirthRun, 0).time};
    hand_over(spawning, all, total, visit);
}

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
    return (int)fmin(fmin(span, lived) / stream_interval(emitter, STREAM_RATE) + 3, MOST_PARTICLES);
}

static const char *trigger_name(Trigger trigger) {
    switch (trigger) {
        CASE_NAME(TRIGGER_NONE);
        CASE_NAME(TRIGGER_BIRTH);
        CASE_NAME(TRIGGER_LIFE);
        CASE_NAME(TRIGGER_BOUNCE);
        CASE_NAME(TRIGGER_DEATH);
        CASE_NAME(TRIGGER_IMPACT);
        CASE_NAME(TRIGGER_CHANNEL);
    }
    g_assert_not_reached();
}

static void use_events_program(Spawning *spawning, const EventSearch *search,
                               const Births *parents) {
    Gpu *gpu = spawning->gpu;
    Spawner *child = search->child;
    const Emitter *emitter = child->setup->emitter;
    if (!child->events_program) {
        g_autoptr(GString) defines = g_string_new(NULL);
        define_int(defines, trigger_name(emitter->trigger), 1);
        define_int(defines, "REPORTS_BOUNCES", emitter->trigger == TRIGGER_BOUNCE);
        define_int(defines, "GIVES_VELOCITY", value_is_used(&emitter->inherit_velocity));
        define_int(defines, "GIVES_COLOR", emitter->inherit_color);
        child->events_program =
            emitter_program(gpu, child->parent->setup, "particles/events", defines->str);
    }
    births_bind(spawning, parents, child->events_program);
    glUniform2f(gpu_uniform(gpu, "event_ages"), (float)search->events.newest,
                (float)search->events.oldest);
    glUniform1i(gpu_uniform(gpu, "events_per_parent"), events_per_parent(search, parents));
    glUniform2ui(gpu_uniform(gpu, "child"),
                 stream_key(spawning->emitters->stage->scene, emitter, child->stream),
                 (GLuint)stream_count_per_event(emitter, child->stream));
    glUniform4f(gpu_uniform(gpu, "child_timing"), (float)(emitter->start + emitter->delay),
                (float)stream_interval(emitter, child->stream), value_number_at(&emitter->rate, 0),
                (float)fmin(emitter->duration, FLT_MAX));
}

// How an event's particles are cut into runs.
typedef struct {
    int length, runs;
} Cut;

// A spell that lasts much longer than its particles is cut up, so that its dead parts are skipped.
static Cut cut_of(const EventSearch *search) {
    const Spawner *child = search->child;
    const Window *births = &search->visit->births;
    int count = MAX(stream_count_per_event(child->setup->emitter, child->stream), 1);
    double interval = stream_interval(child->setup->emitter, child->stream);
    double wanted = interval > 0 ? ceil((births->oldest - births->newest) / interval / 4) : count;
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

// Swaps the buffer's places for events, most of them empty, for live runs. Returns how many.
static int gather_runs(Gpu *gpu, Buffer *buffer, size_t places, Cut cut, Window births) {
    const RunTexels *events = buffer_map_to_read(gpu, buffer, places * sizeof *events);
    if (!events)
        return 0;
    g_autoptr(GArray) runs = g_array_sized_new(false, false, sizeof *events, (guint)places);
    for (size_t i = 0; i < places; i++)
        if (events[i].count > 0)
            append_live_runs(runs, &events[i], cut, births);
    buffer_unmap(buffer);
    buffer_upload(gpu, buffer, runs->data, runs->len * sizeof *events);
    return (int)runs->len;
}

static void spawn_children(Spawning *spawning, const Births *all_parents, void *data) {
    const EventSearch *search = data;
    Gpu *gpu = spawning->gpu;
    Spawner *child = search->child;
    const Emitter *emitter = child->setup->emitter;
    Buffer *buffer = spawning->run_buffers->pdata[child->depth];
    int events = events_per_parent(search, all_parents);
    Cut cut = cut_of(search);
    // Most of these places are empty, so there may be more of them than live particles.
    double total = (double)all_parents->total * events * cut.runs * cut.length;
    if (total > 8 * MOST_PARTICLES || events > MOST_EVENTS_PER_PARENT) {
        fail_too_many(spawning, child);
        return;
    }
    Births children = {child, buffer, cut.length, .total = (int64_t)total,
                       .oldest = all_parents->oldest - emitter->start - emitter->delay};
    int most_parents = MAX(MOST_EVENT_RUNS / events, 1);
    for (int first = 0; first < all_parents->count && !gpu->error; first += most_parents) {
        Births parents = births_part(all_parents, first, most_parents);
        size_t places = (size_t)parents.count * (size_t)events;
        buffer_reserve(gpu, buffer, places * sizeof(RunTexels));
        buffer_zero(gpu, buffer, 0, places * sizeof(RunTexels));
        use_events_program(spawning, search, &parents);
        buffer_bind_window(gpu, buffer, STORE_OUTPUT, 0, places * sizeof(RunTexels));
        int shares = (events + EVENTS_PER_INVOCATION - 1) / EVENTS_PER_INVOCATION;
        gpu_dispatch(gpu, parents.count * shares);
        spawning_take_feedback(spawning, child->parent->setup->emitter);
        int64_t runs = gather_runs(gpu, buffer, places, cut, search->visit->births);
        hand_over(spawning, children, runs * cut.length, search->visit);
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
    return (Window){events.newest + earliest, events.oldest + latest};
}

static void visit_spawner(Spawning *spawning, Spawner *spawner, const Visit *visit) {
    if (!spawner->parent) {
        visit_scheduled(spawning, spawner, visit);
        return;
    }
    const Emitter *emitter = spawner->setup->emitter;
    double delay = emitter->start + emitter->delay;
    double emitting = (stream_count_per_event(emitter, spawner->stream) - 1) *
                      stream_interval(emitter, spawner->stream);
    Window events = {visit->births.newest + delay, visit->births.oldest + delay + emitting};
    double settle_ago = emitter->trigger == TRIGGER_DEATH ? -1 : fmax(events.oldest, 0);
    visit_spawner(spawning, spawner->parent,
                  &(Visit){events, parent_births(spawner, events), settle_ago, spawn_children,
                           &(EventSearch){spawner, visit, events}});
}

void spawner_visit(Spawning *spawning, Spawner *spawner, BirthsConsumer consume, void *data) {
    double reach = spawning->emitters->stage->reach + AGE_SLACK;
    Visit visit = {.window = {-reach, reach},
                   .births = {-reach, reach + spawner->setup->longest_life},
                   .settle_ago = reach + spawner->setup->emitter->trail.length,
                   .consume = consume,
                   .data = data};
    visit_spawner(spawning, spawner, &visit);
}
