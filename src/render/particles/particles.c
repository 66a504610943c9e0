#include "render/particles/particles.h"

typedef struct {
    EmitterSetup *setup;
    int show;
    Records *records;
    Instances *solids;
} Evaluation;

static Program *program_of(Gpu *gpu, EmitterSetup *setup, bool curved) {
    if (!setup->programs[curved]) {
        g_autoptr(GString) defines = g_string_new(NULL);
        define_int(defines, "REPORTS_BOUNCES", false);
        define_int(defines, "CURVED_BLUR", curved);
        setup->programs[curved] = emitter_program(gpu, setup, "particles/particles", defines->str);
    }
    return setup->programs[curved];
}

// Evaluates `count` particles into `trail_slots + blur_slots` records each.
static Feedback dispatch(Spawning *spawning, const Births *births, const Evaluation *evaluation,
                         int count, int trail_slots, int blur_slots) {
    Gpu *gpu = spawning->gpu;
    EmitterSetup *setup = evaluation->setup;
    int record_count = count * (trail_slots + blur_slots);
    int first_texel = records_prepare(evaluation->records, record_count, setup->features);
    births_bind(spawning, births, program_of(gpu, setup, blur_slots > 1));
    records_bind(evaluation->records, first_texel, evaluation->show);
    buffer_bind_store(gpu, &spawning->pieces_wanted, STORE_THIRD);
    buffer_bind_store(gpu, &evaluation->solids->written, STORE_EXTRA);
    buffer_bind_fetch(&spawning->chosen, FETCH_JOBS);
    glUniform2i(gpu_uniform(gpu, "slot_counts"), trail_slots, blur_slots);
    glUniform1i(gpu_uniform(gpu, "chosen_count"), count);
    gpu_dispatch(gpu, count);
    records_commit(evaluation->records, record_count);
    return spawning_take_feedback(spawning, setup->emitter);
}

// The particles that want more than `slots` / 2 pieces, and no more than `slots`.
static GArray *choose(Spawning *spawning, int count, int slots) {
    GArray *chosen = g_array_new(false, false, sizeof(int32_t));
    const int32_t *wanted =
        buffer_map_to_read(spawning->gpu, &spawning->pieces_wanted, (size_t)count * sizeof *wanted);
    if (!wanted)
        return chosen;
    for (int32_t number = 0; number < count; number++)
        if (wanted[number] > slots / 2 && wanted[number] <= slots)
            g_array_append_val(chosen, number);
    buffer_unmap(&spawning->pieces_wanted);
    return chosen;
}

static void evaluate_bent(Spawning *spawning, const Births *births, const Evaluation *evaluation) {
    for (int slots = 2; slots <= MOST_BLUR_SEGMENTS; slots *= 2) {
        g_autoptr(GArray) chosen = choose(spawning, births->count, slots);
        int most = records_capacity(evaluation->setup->features) / slots;
        for (int first = 0; first < (int)chosen->len; first += most) {
            int count = MIN(most, (int)chosen->len - first);
            buffer_upload(spawning->gpu, &spawning->chosen, &g_array_index(chosen, int32_t, first),
                          (size_t)count * sizeof(int32_t));
            dispatch(spawning, births, evaluation, count, 0, slots);
        }
    }
}

static void consume(Spawning *spawning, const Births *births, void *data) {
    Gpu *gpu = spawning->gpu;
    const Evaluation *evaluation = data;
    const Emitter *emitter = evaluation->setup->emitter;
    bool is_mesh = emitter->mesh.type != MESH_NONE;
    int trail_slots = emitter->trail.length > 0 ? emitter->trail.segments : 0;
    int most = records_capacity(evaluation->setup->features) / (trail_slots + 1);
    for (int first = 0; first < births->count && !gpu->error; first += most) {
        Births part = births_part(births, first, most);
        buffer_reserve(gpu, &spawning->pieces_wanted, (size_t)part.count * sizeof(int32_t));
        if (is_mesh)
            buffer_reserve(gpu, &evaluation->solids->written,
                           (size_t)part.count * sizeof(Instance));
        if (dispatch(spawning, &part, evaluation, part.count, trail_slots, 1).bent)
            evaluate_bent(spawning, &part, evaluation);
        if (is_mesh)
            instances_collect(gpu, evaluation->solids, part.count, emitter, evaluation->show);
    }
}

void particles_evaluate(Spawning *spawning, const Emitter *emitter, GPtrArray *spawners, int show,
                        Records *records, Instances *solids) {
    Evaluation evaluation = {emitters_find(spawning->emitters, emitter), show, records, solids};
    for (guint i = 0; i < spawners->len; i++)
        spawner_visit(spawning, spawners->pdata[i], consume, &evaluation);
}
