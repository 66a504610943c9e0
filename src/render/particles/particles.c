#include "render/particles/particles.h"

typedef struct {
    Spawning *spawning;
    EmitterSetup *setup;
    GPtrArray *spawners;
} Particles;

// These two are as particles/particles.comp has them.
typedef struct {
    int32_t particle;
    uint16_t index, count;
    // Both are the whole particle's, so that all its pieces are sorted and drawn alike.
    int32_t has_shape;
    float nearness;
} Piece;

typedef enum { PART_TRAIL, PART_SPRITE, PART_COUNT } Part;

typedef struct {
    uint8_t pieces[PART_COUNT]; // under 2 for a part that has been drawn
    uint16_t has_shape;
    float nearness;
} Wish;

// Some births on their way into records.
typedef struct {
    const Particles *particles;
    const Output *output;
    Births births;
    int slots[PART_COUNT]; // the records of each part of a particle
    uint32_t first_group;
} Evaluation;

static Program *program_of(Gpu *gpu, EmitterSetup *setup) {
    if (!setup->program)
        setup->program =
            emitter_program(gpu, setup, "particles/particles", "#define REPORTS_BOUNCES 0\n");
    return setup->program;
}

// All the pieces of one part of a particle join the group that its first record would have had.
static uint32_t *groups_of(const Evaluation *evaluation, const Piece *pieces, int count,
                           Part part) {
    const int *slots = evaluation->slots;
    uint32_t *groups = g_new(uint32_t, (size_t)(count * slots[part]));
    for (int i = 0; i < count * slots[part]; i++)
        groups[i] = evaluation->first_group +
                    (uint32_t)(pieces[i / slots[part]].particle * (slots[PART_TRAIL] + 1) +
                               (part == PART_SPRITE ? slots[PART_TRAIL] : 0));
    return groups;
}

// Evaluates one part of `pieces` or, if that is NULL, whole particles. Returns their wishes, or
// NULL if none has any.
static Wish *dispatch(const Evaluation *evaluation, const Piece *pieces, int count, Part part) {
    Spawning *spawning = evaluation->particles->spawning;
    EmitterSetup *setup = evaluation->particles->setup;
    const Output *output = evaluation->output;
    Gpu *gpu = spawning->gpu;
    int trail_slots = !pieces || part == PART_TRAIL ? evaluation->slots[PART_TRAIL] : 0;
    int sprite_slots = !pieces || part == PART_SPRITE;
    bool has_instances = sprite_slots && setup->emitter->mesh.type != MESH_NONE;
    int record_count = count * (trail_slots + sprite_slots);
    int first_texel = records_prepare(output->records, record_count, setup->features);

    size_t wish_bytes = spawning->emitters->stage->blurs ? (size_t)count * sizeof(Wish) : 0;
    buffer_reserve(gpu, &spawning->wishes, wish_bytes);
    buffer_zero(gpu, &spawning->wishes, 0, wish_bytes);
    size_t instance_bytes = has_instances ? (size_t)count * sizeof(Instance) : 0;
    buffer_reserve(gpu, &output->instances->written, instance_bytes);
    buffer_upload(gpu, &spawning->pieces, pieces, pieces ? (size_t)count * sizeof *pieces : 0);
    births_bind(spawning, &evaluation->births, program_of(gpu, setup));
    records_bind(output->records, first_texel, output->show);
    buffer_bind_store(gpu, &spawning->wishes, STORE_THIRD);
    buffer_bind_store(gpu, &output->instances->written, STORE_EXTRA);
    buffer_bind_fetch(&spawning->pieces, FETCH_JOBS);
    glUniform2i(gpu_uniform(gpu, "slot_counts"), trail_slots, sprite_slots);
    glUniform1i(gpu_uniform(gpu, "piece_count"), pieces ? count : 0);
    gpu_dispatch(gpu, count);

    g_autofree uint32_t *groups = pieces ? groups_of(evaluation, pieces, count, part) : NULL;
    records_commit(output->records, record_count, groups);
    if (has_instances)
        instances_collect(gpu, output->instances, count, setup->emitter, output->show);
    if (!spawning_take_feedback(spawning, setup->emitter).split || gpu->error)
        return NULL;
    Wish *wishes = g_new(Wish, (size_t)count);
    glGetNamedBufferSubData(spawning->wishes.name, 0, (GLsizeiptr)wish_bytes, wishes);
    return wishes;
}

typedef struct {
    const Wish *wishes;
    const Piece *wishers; // NULL for whole particles
    int count;
} Wishes;

// Appends the pieces that the wishes from `next` on ask for, until there are enough for a dispatch.
static int list_pieces(GArray *pieces, Wishes wishes, int next, Part part, int most) {
    for (; next < wishes.count && (int)pieces->len + MOST_PIECES <= most; next++) {
        Piece whole = wishes.wishers ? wishes.wishers[next] : (Piece){.particle = next, .count = 1};
        Wish wish = wishes.wishes[next];
        int wanted = wish.pieces[part];
        for (int i = 0; wanted > 1 && i < wanted; i++) {
            Piece piece = {whole.particle, (uint16_t)(whole.index * wanted + i),
                           (uint16_t)(whole.count * wanted), wish.has_shape, wish.nearness};
            g_array_append_val(pieces, piece);
        }
    }
    return next;
}

// Pieces may wish for pieces in turn. Their number at least doubles, up to MOST_PIECES.
static void grant(const Evaluation *evaluation, Wishes wishes, Part part) {
    int most = records_capacity(evaluation->particles->setup->features) / evaluation->slots[part];
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
    for (int next = 0; next < wishes.count;) {
        // A trail may have so many records that few fit, but it wants few pieces too.
        next = list_pieces(g_array_set_size(pieces, 0), wishes, next, part, MAX(most, MOST_PIECES));
        if (pieces->len == 0)
            continue;
        const Piece *listed = &g_array_index(pieces, Piece, 0);
        g_autofree Wish *further = dispatch(evaluation, listed, (int)pieces->len, part);
        if (further)
            grant(evaluation, (Wishes){further, listed, (int)pieces->len}, part);
    }
}

static void consume(Spawning *spawning, const Births *births, void *data) {
    Evaluation *evaluation = data;
    int most = records_capacity(evaluation->particles->setup->features) /
               (evaluation->slots[PART_TRAIL] + 1);
    for (int first = 0; first < births->count && !spawning->gpu->error; first += most) {
        evaluation->births = births_part(births, first, most);
        evaluation->first_group = evaluation->output->records->next_group;
        int count = evaluation->births.count;
        g_autofree Wish *wishes = dispatch(evaluation, NULL, count, PART_SPRITE);
        for (Part part = 0; wishes && part < PART_COUNT; part++)
            if (evaluation->slots[part] > 0)
                grant(evaluation, (Wishes){wishes, NULL, count}, part);
    }
}

static void evaluate(void *state, const Output *output) {
    const Particles *particles = state;
    const Trail *trail = &particles->setup->emitter->trail;
    // See trail_age() in particles/trail.glsl.
    int swept_slots = trail->style == TRAIL_RIBBON ? 1 : 2;
    int trail_slots =
        trail->segments + (particles->spawning->emitters->stage->blurs ? swept_slots : 0);
    Evaluation evaluation = {
        particles, output,
        .slots = {[PART_TRAIL] = trail->length > 0 ? trail_slots : 0, [PART_SPRITE] = 1}};
    for (guint i = 0; i < particles->spawners->len; i++)
        spawner_visit(particles->spawning, particles->spawners->pdata[i], consume, &evaluation);
}

static void free_state(void *state) {
    g_ptr_array_unref(((Particles *)state)->spawners);
    g_free(state);
}

Element particles_element(Spawning *spawning, const Emitter *emitter) {
    static const ElementType type = {NULL, evaluate, free_state};
    Particles state = {spawning, emitters_find(spawning->emitters, emitter),
                       spawners_of(spawning, emitter)};
    return (Element){&type,
                     g_memdup2(&state, sizeof state),
                     emitter->name,
                     emitter->placement,
                     emitter->order,
                     state.setup->features,
                     emitter->mesh.type != MESH_NONE};
}
