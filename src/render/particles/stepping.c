#include "render/particles/stepping.h"

// What one dispatch settles fits a window of a buffer.
enum { STATES_PER_WINDOW = 1 << 21, STATE_BYTES = STATE_TEXELS * TEXEL_BYTES };

static void kept_free(void *data) {
    KeptStates *kept = data;
    store_clear(&kept->states);
    g_clear_pointer(&kept->last_runs, g_array_unref);
    g_free(kept);
}

GHashTable *kept_states_new(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, kept_free);
}

static gboolean is_forgotten(G_GNUC_UNUSED void *id, void *kept, void *spawner) {
    return ((KeptStates *)kept)->last_frame != ((Spawner *)spawner)->kept_in_frame;
}

KeptStates *kept_states_of(const Spawning *spawning, Spawner *spawner, const Copy *copy) {
    if (spawner->kept_in_frame != spawning->frame_count)
        g_hash_table_foreach_remove(spawner->kept, is_forgotten, spawner);
    spawner->kept_in_frame = spawning->frame_count;
    KeptStates *kept = g_hash_table_lookup(spawner->kept, &copy->id);
    if (!kept) {
        kept = g_new(KeptStates, 1);
        *kept = (KeptStates){copy->id, .states.buffer.format = GL_RGBA32UI};
        g_hash_table_insert(spawner->kept, &kept->copy_id, kept);
    }
    kept->last_frame = spawning->frame_count;
    return kept;
}

uint32_t stepping_first_ordinal(const Spawning *spawning, Spawner *spawner, const Copy *copy,
                                GArray *runs) {
    KeptStates *kept = kept_states_of(spawning, spawner, copy);
    const BirthRun *first = &g_array_index(runs, BirthRun, 0);
    for (guint i = 0; kept->last_runs && i < kept->last_runs->len; i++) {
        const BirthRun *old = &g_array_index(kept->last_runs, BirthRun, i);
        if (old->key == first->key && old->first == first->first && old->time == first->time) {
            kept->first_ordinal += i;
            break;
        }
    }
    g_clear_pointer(&kept->last_runs, g_array_unref);
    kept->last_runs = g_array_ref(runs);
    return kept->first_ordinal;
}

bool stepping_can_reach(Spawning *spawning, const Births *births, double step) {
    const EmitterSetup *setup = births->spawner->setup;
    if (fmin(births->oldest, setup->longest_life) / step > 2 * MOST_STEPS)
        gpu_fail(spawning->gpu, STATUS_BAD_INPUT,
                 "emitter '%s%s' needs over %d million steps to reach %g s", setup->node->prefix,
                 setup->emitter->name, 2 * MOST_STEPS / 1000000, spawning->frame_time);
    return !spawning->gpu->error;
}

void stepping_settle(Spawning *spawning, const Births *births, const Visit *visit) {
    Gpu *gpu = spawning->gpu;
    const EmitterSetup *setup = births->spawner->setup;
    if (!stepping_can_reach(spawning, births, setup->emitter->step))
        return;
    KeptStates *kept = kept_states_of(spawning, births->spawner, births->copy);
    if (births->total > kept->mask) {
        size_t slots = (size_t)1 << g_bit_storage((gulong)births->total);
        store_zero(gpu, &kept->states, setup, slots * STATE_BYTES);
        kept->mask = gpu->error ? 0 : (int)slots - 1;
    }
    Work work = births_bind(spawning, births, KERNEL_SETTLE, &setup->traits);
    work.newest = (float)visit->window.newest;
    work.oldest = (float)visit->window.oldest;
    work.settle_ago = (float)visit->settle_ago;
    for (int first = 0; first <= kept->mask; first += STATES_PER_WINDOW) {
        int count = MIN(kept->mask - first + 1, STATES_PER_WINDOW);
        kernel_store_part(&spawning->kernels, STORE_OUTPUT, &kept->states,
                          (size_t)first * STATE_BYTES, (size_t)count * STATE_BYTES);
        work.first_state = first * STATE_TEXELS;
        work.end_state = (first + count) * STATE_TEXELS;
        while (kernel_run(&spawning->kernels, &work, births->count).is_unsettled)
            continue;
    }
}
