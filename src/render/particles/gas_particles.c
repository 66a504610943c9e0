#include "render/particles/gas_particles.h"

#include "effect/set/copy_clock.h"

// A sub-emitter that gives one particle for each step of each of its parent's lives.
typedef struct {
    Key rate, inherit;
    Emitter emitter;
    EmitterSetup setup;
    GPtrArray *spawners;
} Follower;

struct GasParticles {
    Gpu *gpu;
    Stage *stage;
    const Emitters *emitters;
    Lightning *lightning;
    Spawning spawning;     // its own, as the frame's may be in use
    GHashTable *followers; // by their parent's EmitterSetup; NULL until there is one
};

GasParticles *gas_particles_new(Gpu *gpu, Stage *stage, const Emitters *emitters,
                                Lightning *lightning) {
    GasParticles *particles = g_new(GasParticles, 1);
    *particles = (GasParticles){gpu, stage, emitters, lightning, .followers = NULL};
    return particles;
}

void gas_particles_free(GasParticles *particles) {
    if (particles->followers) {
        g_hash_table_unref(particles->followers);
        spawning_clear(&particles->spawning);
    }
    g_free(particles);
}

static void free_follower(void *data) {
    Follower *follower = data;
    g_ptr_array_unref(follower->spawners);
    g_free(follower);
}

static Follower *follower_of(GasParticles *particles, const EffectNode *node,
                             const Emitter *parent) {
    if (!particles->followers) {
        particles->followers = g_hash_table_new_full(NULL, NULL, NULL, free_follower);
        spawning_init(&particles->spawning, particles->gpu, particles->stage, particles->emitters,
                      particles->lightning);
    }
    const EmitterSetup *key = emitters_find(particles->emitters, node, parent);
    Follower *follower = g_hash_table_lookup(particles->followers, key);
    if (follower)
        return follower;
    follower = g_new0(Follower, 1);
    follower->rate.value = follower->inherit.value = glms_vec3_one();
    follower->emitter =
        (Emitter){.name = parent->name,
                  .rate = {VALUE_CONSTANT, 1, .keys = &follower->rate},
                  .inherit_velocity = {VALUE_CONSTANT, 1, .keys = &follower->inherit},
                  .duration = INFINITY,
                  .parent = parent,
                  .trigger = TRIGGER_LIFE};
    follower->setup =
        (EmitterSetup){.emitter = &follower->emitter, .node = node, .is_native = true};
    follower->spawners = spawners_of(&particles->spawning, &follower->setup);
    g_hash_table_insert(particles->followers, (void *)key, follower);
    return follower;
}

typedef struct {
    GArray *particles;
    float seconds;
} Collection;

static void collect(Spawning *spawning, const Births *births, void *data) {
    (void)spawning;
    const Collection *collection = data;
    const RunTexels *runs = (const RunTexels *)births->runs->bytes + births->first;
    for (const RunTexels *run = runs; run < runs + births->count; run++) {
        vec3s place = glms_vec3(run->origin);
        GasParticle particle = {
            place, glms_vec3_muladds(glms_vec3(run->velocity), collection->seconds, place)};
        g_array_append_val(collection->particles, particle);
    }
}

void gas_particles_find(void *context, const Copy *copy, const Emitter *emitter, Interval interval,
                        GArray *particles) {
    GasParticles *finder = context;
    Follower *follower = follower_of(finder, copy->node, emitter);
    double seconds = interval.closes - interval.opens;
    follower->rate.value = glms_vec3_broadcast((float)(1 / seconds));
    double frame_time = copy_frame_time(copy, interval.closes);
    spawning_begin_frame(&finder->spawning, frame_time);
    // Each event stands for the step's time after it, so those round the interval's start fit best.
    double age = copy_time(copy, frame_time) - interval.opens;
    Window ages = {age - seconds * 0.51, age + seconds * 0.5};
    Visit visit = {copy, copy->take.births,  ages,
                   ages, .consume = collect, .data = &(Collection){particles, (float)seconds}};
    for (guint i = 0; i < follower->spawners->len; i++)
        spawner_follow(&finder->spawning, follower->spawners->pdata[i], &visit);
}
