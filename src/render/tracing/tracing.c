#include "render/tracing/tracing.h"

#include <stdlib.h>
#include <string.h>

#include "render/particles/stepping.h"
#include "render/tracing/paths.h"

enum { MOST_AT_ONCE = 1 << 18, SEGMENTS_AT_ONCE = 1 << 22 };

// What one thread keeps for an emitter.
typedef struct {
    const Emitter *emitter;
    Shelf *shelf;
    bool *holdouts;
    ShapePlayer *shape; // or NULL
} Desk;

struct Tracing {
    SetPlayer *player; // made when it is first needed
    GHashTable *desks; // by EmitterSetup
    Store stores[MOST_GENERATIONS + 1];
    GArray *texels, *wanted; // scratch space
};

static void desk_free(void *data) {
    Desk *desk = data;
    shelf_release(desk->emitter);
    g_clear_pointer(&desk->shape, shape_player_free);
    g_free(desk->holdouts);
    g_free(desk);
}

Tracing *tracing_new(void) {
    Tracing *tracing = g_new0(Tracing, 1);
    tracing->texels = g_array_new(false, true, TEXEL_BYTES);
    tracing->wanted = g_array_new(false, false, sizeof(Wanted));
    tracing->desks = g_hash_table_new_full(NULL, NULL, NULL, desk_free);
    for (size_t i = 0; i < G_N_ELEMENTS(tracing->stores); i++)
        tracing->stores[i].buffer.format = GL_RGBA32UI;
    return tracing;
}

void tracing_free(Tracing *tracing) {
    g_hash_table_unref(tracing->desks);
    g_array_unref(tracing->texels);
    g_array_unref(tracing->wanted);
    g_clear_pointer(&tracing->player, set_player_free);
    for (size_t i = 0; i < G_N_ELEMENTS(tracing->stores); i++)
        store_clear(&tracing->stores[i]);
    g_free(tracing);
}

void tracing_begin_frame(Tracing *tracing) {
    if (tracing->player)
        set_player_forget(tracing->player);
    g_autoptr(GHashTable) ticked = g_hash_table_new(NULL, NULL);
    GHashTableIter desks;
    g_hash_table_iter_init(&desks, tracing->desks);
    for (void *desk; g_hash_table_iter_next(&desks, NULL, &desk);)
        if (g_hash_table_add(ticked, ((Desk *)desk)->shelf))
            shelf_tick(((Desk *)desk)->shelf);
}

static Desk *desk_of(Tracing *tracing, const Scene *shot, const EmitterSetup *setup) {
    Desk *desk = g_hash_table_lookup(tracing->desks, setup);
    if (desk)
        return desk;
    const Emitter *emitter = setup->emitter;
    desk = g_new(Desk, 1);
    *desk = (Desk){emitter, shelf_acquire(emitter),
                   emitter->collide.present ? scene_choose_holdouts(shot, emitter->collide.holdouts)
                                            : g_new0(bool, (size_t)shot->holdout_count + 1),
                   setup->traits.on_rig ? shape_player_new(setup->node, &emitter->shape) : NULL};
    g_hash_table_insert(tracing->desks, (void *)setup, desk);
    return desk;
}

int tracing_most_at_once(const EmitterSetup *setup, const Visit *visit) {
    double seconds = fmax(visit->settle_ago, visit->window.oldest) - visit->window.newest;
    double segments = setup->traits.is_traced && !visit->wants_bounces
                          ? fmin(seconds, setup->longest_life) / setup->emitter->step + 4
                          : 1;
    return (int)fmax(fmin(SEGMENTS_AT_ONCE / segments, MOST_AT_ONCE), 1);
}

static uint64_t stirred(uint64_t hash, uint64_t bits) {
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t hash_of_copy(const Copy *copy) {
    uint64_t hash = 1;
    for (; copy; copy = copy->holder) {
        const double numbers[] = {copy->node->index, copy->key,      copy->salt,
                                  copy->start,       copy->skipped,  copy->time_scale,
                                  copy->offset.x,    copy->offset.y, copy->offset.z};
        hash = stirred(hash, copy->id);
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
            uint64_t bits = 0;
            memcpy(&bits, &numbers[i], sizeof bits);
            hash = stirred(stirred(hash, bits), bits >> 32);
        }
    }
    return hash;
}

// Some births while they are extended.
typedef struct {
    Spawning *spawning;
    Births births;
    const Visit *visit;
    Desk *desk;
    Traits traits; // without what is found here
    Work work;
    GArray *texels;
    GArray *wanted;
} Extension;

// Lets `bindings` run the kernels' code on the texels as they are now.
static NativeParticle *particle_of(const Extension *extension, NativeBindings *bindings) {
    *bindings = kernels_native_bindings(&extension->spawning->kernels,
                                        extension->births.spawner->setup, &extension->traits);
    bindings->uniforms[UNIFORM_WORK] = &extension->work;
    bindings->fetched[FETCH_INPUT] = extension->texels->data;
    bindings->fetched_texels[FETCH_INPUT] = extension->texels->len;
    return native_particle_new(bindings);
}

static double whole_time(vec2s clock) {
    return (double)clock.x + clock.y;
}

static RunName name_of(const Extension *extension, const RunTexels *run, uint64_t copy) {
    const Births *births = &extension->births;
    double period = births->copy->node->period;
    double born = copy_time(births->copy, extension->spawning->frame_time) - run->age;
    RunName name = {*run,
                    period > 0 ? period * round((born - whole_time(run->clock)) / period) + 0 : 0,
                    copy, births->run_length};
    name.run.count = name.run.ordinal = 0;
    name.run.age = 0;
    name.run.drift = (Placement){0};
    return name;
}

static bool is_seen(const NativeBirth *birth, const Visit *visit) {
    return birth->exists && birth->lifetime > 0 &&
           birth->age >= visit->window.newest + birth->first_age - 1e-4 &&
           birth->age <= birth->last_age + visit->window.oldest + 1e-4;
}

static void write_spot(const Extension *extension, NativeParticle *particle, KeptSpot *spot,
                       const NativeBirth *birth, int number) {
    if (!spot->is_known) {
        vec2s weights;
        int triangle = native_spot(particle, weights.raw);
        *spot = (KeptSpot){
            shape_player_point(extension->desk->shape, triangle, weights, birth->placing), true};
    }
    const Births *births = &extension->births;
    vec4s *texels = &g_array_index(extension->texels, vec4s,
                                   births->first_spot + (births->first + number) * SPOT_TEXELS);
    texels[0] = glms_vec4(spot->point.position, 0);
    texels[1] = glms_vec4(spot->point.outward, 0);
    texels[2] = glms_vec4(spot->point.velocity, 0);
}

// Writes the spots of the particles that the visit may see, and lists those that are traced.
static void list_particles(const Extension *extension, NativeParticle *particle) {
    const Births *births = &extension->births;
    uint64_t copy = hash_of_copy(births->copy);
    const RunTexels *run = NULL;
    KeptRun *kept = NULL;
    Wanted *wanted = (Wanted *)g_array_set_size(extension->wanted, (guint)births->count)->data;
    for (int number = 0; number < births->count; number++) {
        NativeBirth birth = native_conceive(particle, number);
        if (!is_seen(&birth, extension->visit))
            continue;
        div_t place = div(births->first + number, births->run_length);
        if (run != &g_array_index(extension->texels, RunTexels, place.quot)) {
            run = &g_array_index(extension->texels, RunTexels, place.quot);
            RunName name = name_of(extension, run, copy);
            kept = shelf_find(extension->desk->shelf, &name, &births->spawner->setup->traits);
        }
        if (kept->spots)
            write_spot(extension, particle, &kept->spots[place.rem], &birth, number);
        if (!kept->trajectories)
            continue;
        *wanted++ = (Wanted){number,
                             birth,
                             {birth.clock + kept->name.wound, (double)run->origin.w + run->tint.w},
                             .trajectory = &kept->trajectories[place.rem]};
    }
    g_array_set_size(extension->wanted, (guint)(wanted - (Wanted *)extension->wanted->data));
}

static void trace(const Extension *extension, NativeBindings *bindings) {
    // The texels move as they grow.
    g_autofree void *given =
        g_memdup2(extension->texels->data, (size_t)extension->texels->len * TEXEL_BYTES);
    bindings->fetched[FETCH_INPUT] = given;
    Spawning *spawning = extension->spawning;
    Tracing *tracing = spawning->tracing;
    const Births *births = &extension->births;
    const EmitterSetup *setup = births->spawner->setup;
    if (!tracing->player)
        tracing->player = set_player_new(spawning->kernels.stage->scene);
    Tracer tracer = {setup, births->copy, bindings, .player = tracing->player,
                     .holdouts = extension->desk->holdouts};
    tracer_init(&tracer);
    if (!stepping_can_reach(spawning, births, tracer.step))
        return;
    paths_trace(&tracer, extension->desk->shelf, spawning->gas_player, extension->visit,
                extension->wanted, extension->texels, births->first_path + births->first);
}

// Copies the runs that the births lie in, and leaves room for their headers and spots.
static bool lay_out(Extension *extension) {
    Births *births = &extension->births;
    const Traits *traits = &births->spawner->setup->traits;
    Store *store = (Store *)births->runs;
    const RunTexels *runs = store_map(extension->spawning->gpu, store);
    if (!runs)
        return false;
    int first_run = births->first / births->run_length;
    births->first -= first_run * births->run_length;
    int run_count = (births->first + births->count - 1) / births->run_length + 1;
    g_array_append_vals(extension->texels, runs + first_run, (guint)run_count * RUN_TEXELS);
    store_unmap(store);
    int end = births->first + births->count;
    births->first_path = run_count * RUN_TEXELS;
    births->first_spot = births->first_path + (traits->is_traced ? end : 0);
    g_array_set_size(extension->texels,
                     (guint)(births->first_spot + (traits->on_rig ? end * SPOT_TEXELS : 0)));
    return true;
}

Births tracing_extend(Spawning *spawning, const Births *births, const Visit *visit) {
    const EmitterSetup *setup = births->spawner->setup;
    GArray *texels = g_array_set_size(spawning->tracing->texels, 0);
    Extension extension = {spawning,
                           *births,
                           visit,
                           desk_of(spawning->tracing, spawning->kernels.stage->scene, setup),
                           setup->traits,
                           .texels = texels,
                           .wanted = spawning->tracing->wanted};
    if (!lay_out(&extension))
        return *births;
    extension.traits.is_traced = false;
    extension.work = births_work(&extension.births);
    NativeBindings bindings;
    NativeParticle *particle = particle_of(&extension, &bindings);
    g_mutex_lock(&extension.desk->shelf->lock);
    list_particles(&extension, particle);
    if (setup->traits.is_traced)
        trace(&extension, &bindings);
    g_mutex_unlock(&extension.desk->shelf->lock);
    native_particle_free(particle);
    Store *store = &spawning->tracing->stores[births->spawner->depth];
    store_fill(spawning->gpu, store, setup, texels->data, (size_t)texels->len * TEXEL_BYTES);
    extension.births.runs = store;
    return extension.births;
}
