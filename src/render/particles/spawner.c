#include "render/particles/spawner.h"

#include "base/hash.h"
#include "render/particles/carriage.h"
#include "render/particles/stepping.h"
#include "render/particles/sub_emitters.h"
#include "render/tracing/tracing.h"

G_STATIC_ASSERT(sizeof(RunTexels) == (size_t)RUN_TEXELS * TEXEL_BYTES);

enum { MOST_AT_ONCE = 1 << 22, MOST_KEPT_INTEGRALS = 2 * MOST_ELEMENTS };

// Wider than any rounding of a float age.
static const double AGE_SLACK = 1e-4;

static void free_store(void *store) {
    store_clear(store);
    g_free(store);
}

void spawning_init(Spawning *spawning, Gpu *gpu, Stage *stage, const Emitters *emitters,
                   Lightning *lightning) {
    *spawning = (Spawning){.gpu = gpu,
                           .lightning = lightning,
                           .integrals = rate_integrals_new(),
                           .tracing = tracing_new(),
                           .instances.buffer.format = GL_RGBA32F,
                           .wishes.buffer.format = GL_RG32I,
                           .pieces.buffer.format = GL_RGBA32I,
                           .events.buffer.format = GL_RGBA32UI,
                           .run_stores = g_ptr_array_new_with_free_func(free_store)};
    kernels_init(&spawning->kernels, gpu, stage, emitters);
}

void spawning_clear(Spawning *spawning) {
    g_clear_pointer(&spawning->integrals, g_hash_table_unref);
    g_clear_pointer(&spawning->tracing, tracing_free);
    kernels_clear(&spawning->kernels);
    store_clear(&spawning->records);
    store_clear(&spawning->instances);
    store_clear(&spawning->wishes);
    store_clear(&spawning->pieces);
    store_clear(&spawning->events);
    g_clear_pointer(&spawning->run_stores, g_ptr_array_unref);
}

void spawning_begin_frame(Spawning *spawning, double time) {
    spawning->frame_time = time;
    spawning->frame_count++;
    lightning_begin_frame(spawning->lightning);
    tracing_begin_frame(spawning->tracing);
    // Copies come and go, and some have an integral each.
    if (g_hash_table_size(spawning->integrals) > MOST_KEPT_INTEGRALS)
        g_hash_table_remove_all(spawning->integrals);
}

static void spawner_free(void *data) {
    Spawner *spawner = data;
    g_clear_pointer(&spawner->parent, spawner_free);
    g_clear_pointer(&spawner->kept, g_hash_table_unref);
    g_free(spawner);
}

static Spawner *spawner_new(Spawning *spawning, const EmitterSetup *setup, Stream stream,
                            Spawner *parent) {
    Spawner *spawner = g_new(Spawner, 1);
    *spawner = (Spawner){setup, stream, parent, .depth = parent ? parent->depth + 1 : 0};
    for (Spawner *link = spawner; link && setup->traits.is_stepped; link = link->parent)
        link->kept = link->kept ? link->kept : kept_states_new();
    if (spawner->depth == (int)spawning->run_stores->len)
        g_ptr_array_add(spawning->run_stores,
                        g_memdup2(&(Store){.buffer.format = GL_RGBA32UI}, sizeof(Store)));
    return spawner;
}

GPtrArray *spawners_of(Spawning *spawning, const EmitterSetup *setup) {
    const Emitter *emitter = setup->emitter;
    GPtrArray *found = g_ptr_array_new_with_free_func(spawner_free);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        if (!emitter_has_stream(emitter, stream))
            continue;
        if (!emitter->parent) {
            g_ptr_array_add(found, spawner_new(spawning, setup, stream, NULL));
            continue;
        }
        g_autoptr(GPtrArray) parents = spawners_of(
            spawning, emitters_find(spawning->kernels.emitters, setup->node, emitter->parent));
        while (parents->len > 0)
            g_ptr_array_add(
                found, spawner_new(spawning, setup, stream, g_ptr_array_steal_index(parents, 0)));
    }
    return found;
}

Births births_part(const Births *births, int first, int most) {
    Births part = *births;
    part.first += first;
    part.count = MIN(most, births->count - first);
    return part;
}

Work births_work(const Births *births) {
    // All of a take's emitters feel the same air, so that a fire's smoke and sparks sway together.
    uint32_t air = hash_element(births->copy->take.seed, "");
    return (Work){.air = {{40 * hash_unit(air, 0), 40 * hash_unit(air, 1), 40 * hash_unit(air, 2)}},
                  .first_particle = births->first,
                  .particle_count = births->count,
                  .run_length = births->run_length,
                  .first_path = births->first_path,
                  .first_spot = births->first_spot};
}

Work births_bind(Spawning *spawning, const Births *births, Kernel kernel, const Traits *traits) {
    kernel_use(&spawning->kernels, kernel, births->spawner->setup, traits);
    kernel_fetch(&spawning->kernels, FETCH_INPUT, births->runs);
    Work work = births_work(births);
    if (traits->is_stepped) {
        const KeptStates *kept = kept_states_of(spawning, births->spawner, births->copy);
        kernel_fetch(&spawning->kernels, FETCH_EXTRA, &kept->states);
        work.state_mask = (uint32_t)kept->mask;
    }
    return work;
}

static void hand_over_part(Spawning *spawning, Births part, const Visit *visit) {
    const Traits *traits = &part.spawner->setup->traits;
    if (traits->is_traced || traits->on_rig)
        part = tracing_extend(spawning, &part, visit);
    if (traits->is_stepped && !spawning->gpu->error)
        stepping_settle(spawning, &part, visit);
    visit->consume(spawning, &part, visit->data);
}

void spawner_hand_over(Spawning *spawning, Births all, int64_t count, const Visit *visit) {
    const EmitterSetup *setup = all.spawner->setup;
    int most = setup->traits.is_traced || setup->traits.on_rig ? tracing_most_at_once(setup, visit)
                                                               : MOST_AT_ONCE;
    for (int64_t done = 0; done < count && !spawning->gpu->error; done += most) {
        all.count = (int)MIN(count, done + most);
        hand_over_part(spawning, births_part(&all, (int)done, most), visit);
    }
}

static void store_runs(Spawning *spawning, Spawner *spawner, const Copy *copy, GArray *runs) {
    const EmitterSetup *setup = spawner->setup;
    uint32_t ordinal = spawner->kept ? stepping_first_ordinal(spawning, spawner, copy, runs) : 0;
    Instant now = copy_instant(copy, spawning->frame_time);
    double period = setup->node->period;
    g_autofree RunTexels *texels = g_new(RunTexels, runs->len);
    for (guint i = 0; i < runs->len; i++) {
        const BirthRun *run = &g_array_index(runs, BirthRun, i);
        // The nudge keeps a birth on a loop's seam on the same side in every period.
        double nudge = 1e-9 * period;
        double clock = period > 0
                           ? fmax(run->time - period * floor((run->time + nudge) / period), 0)
                           : run->time;
        texels[i] = (RunTexels){.key = run->key,
                                .first = run->first,
                                .count = (uint32_t)run->count,
                                .ordinal = ordinal + i,
                                .age = (float)(now.at[setup->node->depth] - run->time),
                                .interval = (float)run->interval,
                                .clock = split_time(clock),
                                .origin = glms_vec4(run->origin, 0),
                                .tint = glms_vec4(run->tint, 0)};
        if (setup->carrying.drifts) {
            Drift drift = drift_at(copy, setup, &now, run->time);
            texels[i].drift = drift.placement;
            texels[i].origin.w = split_time(run->time).x;
            texels[i].tint.w = split_time(run->time).y;
            texels[i].velocity = glms_vec4(drift.velocity, 1);
        }
    }
    store_fill(spawning->gpu, spawning->run_stores->pdata[0], setup, texels,
               runs->len * sizeof *texels);
}

void spawner_fail_too_many(Spawning *spawning, const Spawner *spawner) {
    gpu_fail(spawning->gpu, STATUS_BAD_INPUT,
             "emitter '%s%s' has over %.0f million particles at %g s", spawner->setup->node->prefix,
             spawner->setup->emitter->name, MOST_PARTICLES / 1e6, spawning->frame_time);
}

static void visit_scheduled(Spawning *spawning, Spawner *spawner, const Visit *visit) {
    double now = copy_time(visit->copy, spawning->frame_time);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(BirthRun));
    BirthSource source = {
        spawner->setup->emitter,      spawner->stream,     visit->copy,        visit->allowed,
        spawner->setup->longest_life, spawning->lightning, spawning->integrals};
    int length = schedule_runs(&source, now - visit->births.oldest, now - visit->births.newest,
                               MOST_PARTICLES, runs);
    if (length == 0)
        spawner_fail_too_many(spawning, spawner);
    if (runs->len == 0 || spawning->gpu->error)
        return;
    store_runs(spawning, spawner, visit->copy, runs);
    int64_t total = (int64_t)runs->len * length;
    Births all = {spawner, visit->copy,    spawning->run_stores->pdata[0],
                  length,  .total = total, .oldest = now - g_array_index(runs, BirthRun, 0).time};
    spawner_hand_over(spawning, all, total, visit);
}

void spawner_follow(Spawning *spawning, Spawner *spawner, const Visit *visit) {
    if (spawner->parent)
        sub_emitter_follow(spawning, spawner, visit);
    else
        visit_scheduled(spawning, spawner, visit);
}

void spawner_visit(Spawning *spawning, Spawner *spawner, const Copy *copy, Interval seen,
                   BirthsConsumer consume, void *data) {
    const EmitterSetup *setup = spawner->setup;
    Window window = {-seen.closes - AGE_SLACK, -seen.opens + AGE_SLACK};
    Visit visit = {copy,
                   copy->take.births,
                   window,
                   .births = {window.newest, window.oldest + setup->longest_stay},
                   .settle_ago = window.oldest + setup->emitter->trail.length,
                   .consume = consume,
                   .data = data};
    // A loop does not repeat what lives forever.
    if (setup->traits.is_forever && copy->is_repeat)
        return;
    if (setup->traits.is_forever && setup->traits.loops) {
        double now = copy_time(copy, spawning->frame_time);
        visit.allowed = (Interval){0, setup->node->period};
        visit.births = (Window){fmin(window.newest, now - AGE_SLACK), fmax(now, 0) + AGE_SLACK};
    }
    spawner_follow(spawning, spawner, &visit);
}
