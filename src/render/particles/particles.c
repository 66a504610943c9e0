#include "render/particles/particles.h"

#include "render/light/particle_survey.h"
#include "render/particles/carriage.h"
#include "render/particles/flares.h"

typedef struct {
    Spawning *spawning;
    const EmitterSetup *setup;
    GPtrArray *spawners;
} Particles;

// These two are as particles/particles.glsl has them.
typedef struct {
    int32_t particle;
    uint16_t index, count;
    // Both are the whole particle's, so that all its pieces are sorted and drawn alike.
    int32_t has_shape;
    float nearness;
} Piece;

// A beam counts as a trail.
typedef enum { PART_TRAIL, PART_SPRITE, PART_FLARE, PART_COUNT } Part;

typedef struct {
    uint8_t pieces[PART_COUNT]; // under 2 for a part that has been drawn
    uint8_t has_shape;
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

// Of one particle, in the parts before this one.
static int slots_before(const int slots[PART_COUNT], Part end) {
    int sum = 0;
    for (Part part = 0; part < end; part++)
        sum += slots[part];
    return sum;
}

// All the pieces of one part of a particle join the group that its first record would have had.
static uint32_t *groups_of(const Evaluation *evaluation, const Piece *pieces, int count,
                           Part part) {
    const int *slots = evaluation->slots;
    uint32_t *groups = g_new(uint32_t, (size_t)(count * slots[part]));
    for (int i = 0; i < count * slots[part]; i++)
        groups[i] = evaluation->first_group +
                    (uint32_t)(pieces[i / slots[part]].particle * slots_before(slots, PART_COUNT) +
                               slots_before(slots, part));
    return groups;
}

static void collect_instances(const Evaluation *evaluation, int count) {
    Spawning *spawning = evaluation->particles->spawning;
    const Instance *written = store_map(spawning->gpu, &spawning->instances);
    if (!written)
        return;
    instances_collect(spawning->gpu, evaluation->output->instances, written, count,
                      evaluation->particles->setup->emitter, evaluation->output->show);
    store_unmap(&spawning->instances);
}

static Wish *take_wishes(Spawning *spawning) {
    const void *written = store_map(spawning->gpu, &spawning->wishes);
    if (!written)
        return NULL;
    Wish *wishes = g_memdup2(written, spawning->wishes.size);
    store_unmap(&spawning->wishes);
    return wishes;
}

// Evaluates one part of `pieces` or, if that is NULL, whole particles. Returns their wishes, or
// NULL if none has any.
static Wish *dispatch(const Evaluation *evaluation, const Piece *pieces, int count, Part part) {
    Spawning *spawning = evaluation->particles->spawning;
    Kernels *kernels = &spawning->kernels;
    const EmitterSetup *setup = evaluation->particles->setup;
    Records *records = evaluation->output->records;
    Gpu *gpu = spawning->gpu;
    int slots[PART_COUNT];
    for (Part each = 0; each < PART_COUNT; each++)
        slots[each] = !pieces || part == each ? evaluation->slots[each] : 0;
    bool has_instances = slots[PART_SPRITE] && setup->traits.is_mesh;
    int record_count = count * slots_before(slots, PART_COUNT);
    // A shader writes straight to where the records wait.
    int first_texel =
        setup->is_native ? 0 : records_prepare(records, record_count, setup->features);

    store_zero(gpu, &spawning->wishes, setup,
               setup->traits.blurs ? (size_t)count * sizeof(Wish) : 0);
    // No mesh has a flare, so one store serves both.
    if (slots[PART_FLARE] > 0)
        store_zero(gpu, &spawning->instances, setup, (size_t)count * sizeof(FlareSource));
    else
        store_reserve(gpu, &spawning->instances, setup,
                      has_instances ? (size_t)count * sizeof(Instance) : 0);
    store_fill(gpu, &spawning->pieces, setup, pieces, pieces ? (size_t)count * sizeof *pieces : 0);
    Traits traits = setup->traits;
    traits.shows_vectors = evaluation->output->show >= SHOW_MOTION;
    Work work = births_bind(spawning, &evaluation->births, KERNEL_PARTICLES, &traits);
    work.trail_slots = slots[PART_TRAIL];
    work.sprite_slots = slots[PART_SPRITE];
    work.flare_slots = slots[PART_FLARE];
    work.piece_count = pieces ? count : 0;
    kernel_store(kernels, STORE_THIRD, &spawning->wishes);
    kernel_store(kernels, STORE_EXTRA, &spawning->instances);
    kernel_fetch(kernels, FETCH_JOBS, &spawning->pieces);
    if (setup->is_native) {
        store_zero(gpu, &spawning->records, setup, record_bytes(setup->features, record_count));
        kernel_store(kernels, STORE_OUTPUT, &spawning->records);
        kernels->bindings.show = evaluation->output->show;
    } else {
        records_bind(records, first_texel, evaluation->output->show);
    }
    Feedback feedback = kernel_run(kernels, &work, count);
    if (slots[PART_FLARE] > 0)
        flares_dim(&(Flares){spawning->instances.bytes, count, spawning->records.bytes,
                             setup->features, slots_before(slots, PART_COUNT), slots[PART_FLARE]},
                   records);

    g_autofree uint32_t *groups = pieces ? groups_of(evaluation, pieces, count, part) : NULL;
    if (setup->is_native)
        records_add(records, spawning->records.bytes, record_count, setup->features, groups);
    else
        records_commit(records, record_count, groups);
    if (has_instances)
        collect_instances(evaluation, count);
    return feedback.wants_pieces ? take_wishes(spawning) : NULL;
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
               slots_before(evaluation->slots, PART_COUNT);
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

static int trail_slots_of(const EmitterSetup *setup) {
    const Trail *trail = &setup->emitter->trail;
    if (setup->traits.is_beam)
        return setup->emitter->beam.segments;
    // See trail_age() in particles/trail.glsl.
    int swept_slots = trail->strip.present ? 0 : trail->style == TRAIL_RIBBON ? 1 : 2;
    return trail->length > 0 ? trail->segments + (setup->traits.blurs ? swept_slots : 0) : 0;
}

static void visit_copies(const Particles *particles, const GPtrArray *copies,
                         BirthsConsumer consumer, void *data) {
    Kernels *kernels = &particles->spawning->kernels;
    Stage *stage = kernels->stage;
    for (guint number = 0; number < copies->len; number++) {
        Shutter shutter = shutter_within(&stage->shutter, copies->pdata[number]);
        stage_enter(stage, shutter.copy, false);
        if (particles->setup->carrying.is_carried)
            carriage_fill(&kernels->carriage, &shutter, particles->setup);
        const StageBlock *block = &stage->block;
        Interval seen = {fminf(block->shutter.x, block->shutter_from_zero.x),
                         fmaxf(block->shutter.y, block->shutter_from_zero.y)};
        for (guint i = 0; i < particles->spawners->len; i++)
            spawner_visit(particles->spawning, particles->spawners->pdata[i], shutter.copy, seen,
                          consumer, data);
    }
}

static void evaluate(void *state, const GPtrArray *copies, const Output *output) {
    const Particles *particles = state;
    const Flare *flare = &particles->setup->emitter->flare;
    // A flare is in the lens, so it has no depth and hides nothing.
    bool shows_flare = flare->present && output->show == SHOW_LIGHT;
    Evaluation evaluation = {
        particles, output,
        .slots = {[PART_TRAIL] = trail_slots_of(particles->setup),
                  [PART_SPRITE] = !particles->setup->traits.is_beam,
                  [PART_FLARE] = shows_flare ? FLARE_SLOTS + flare->ghosts : 0}};
    visit_copies(particles, copies, consume, &evaluation);
}

static void survey(void *state, const GPtrArray *copies, const Survey *wanted) {
    const Particles *particles = state;
    Survey lists = *wanted;
    if (survey_wants(wanted, particles->setup))
        visit_copies(particles, copies, survey_births, &lists);
}

static void free_state(void *state) {
    g_ptr_array_unref(((Particles *)state)->spawners);
    g_free(state);
}

Element particles_element(Spawning *spawning, const EmitterSetup *setup) {
    static const ElementType type = {NULL, evaluate, free_state, survey};
    Particles state = {spawning, setup, spawners_of(spawning, setup)};
    return (Element){&type,
                     g_memdup2(&state, sizeof state),
                     setup->node,
                     setup->emitter->name,
                     setup->emitter->order,
                     setup->features,
                     setup->traits.is_mesh,
                     .distorts = setup->emitter->blend == BLEND_DISTORT};
}
