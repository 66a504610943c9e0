#include "render/light/particle_survey.h"

#include "render/light/crowding.h"

G_STATIC_ASSERT(sizeof(Blob) == (size_t)BLOB_TEXELS * TEXEL_BYTES);

enum { MOST_AT_ONCE = 1 << 17, MOST_SHUTTER_PIECES = 16, MOST_STRETCHES = 32 };

// An emitter with fewer particles than this has each of them looked at more closely.
static const double CLOSE_LOOK = 2048;
static const double MOST_IN_LAMP = 32, FEWEST_IN_CROWD = 20e3;
// Past so many, a share of its particles stands for all. It is always the same particles.
static const double MOST_SPARKS = 250e3, MOST_BLOCKERS = 2e6;

// How finely an emitter is surveyed. It depends on the scene alone, so that it never jumps.
typedef struct {
    int pieces, stretches;
    float kept_share;
} Detail;

static bool throws(const Survey *survey, const EmitterSetup *setup) {
    return survey->sparks && emitter_throws_light(setup->emitter);
}

static bool blocks(const Survey *survey, const EmitterSetup *setup) {
    return survey->blockers && emitter_casts_shadow(setup->emitter);
}

bool survey_wants(const Survey *survey, const EmitterSetup *setup) {
    return throws(survey, setup) || blocks(survey, setup) || setup->traits.has_set_shade;
}

// This counts a trail once for each segment.
static double most_alive(const EmitterSetup *setup) {
    return fmax(fmax(setup->emitter->most_alive_in_all, setup->emitter->most_alive), 1);
}

// What blocks stays in one piece, since the pieces of a particle do not hide each other.
static Detail detail_of(const EmitterSetup *setup, bool of_light) {
    const Traits *traits = &setup->traits;
    const Emitter *emitter = setup->emitter;
    double alive = most_alive(setup);
    int segments = traits->is_beam     ? MOST_STRETCHES
                   : traits->has_trail ? emitter->trail.segments
                                       : 0;
    int stretches = (int)glm_clamp((float)(segments * CLOSE_LOOK / alive), 4, MOST_STRETCHES);
    // An even number, as a held particle has half of them before its turn.
    int pieces = (int)fmin(CLOSE_LOOK / alive, MOST_SHUTTER_PIECES) / 2 * 2;
    return (Detail){traits->blurs && of_light ? MAX(pieces, 1 + traits->holds) : 1,
                    segments > 0 ? stretches : 0,
                    (float)fmin((of_light ? MOST_SPARKS : MOST_BLOCKERS) / alive, 1)};
}

static void keep_blobs(GArray *kept, const Blob *blobs, int count, bool of_light) {
    guint length = kept->len;
    Blob *room = &g_array_index(g_array_set_size(kept, length + (guint)count), Blob, 0);
    for (int i = 0; i < count; i++) {
        Blob blob = blobs[i];
        room[length] = blob;
        length += (of_light ? blob.light.r + blob.light.g + blob.light.b : blob.area) > 0;
    }
    g_array_set_size(kept, length);
}

// Of their light if `flash` is above 0, and else of what they block and where they take the set's
// shade.
static void collect(Spawning *spawning, const Births *births, GArray *kept, float flash) {
    const EmitterSetup *setup = births->spawner->setup;
    Detail detail = detail_of(setup, flash > 0);
    Traits traits = setup->traits;
    traits.camera_blurs = traits.defocus = traits.is_lit = traits.has_set_shade =
        traits.strip_tiles = false;
    traits.is_crowd = most_alive(setup) >= FEWEST_IN_CROWD;
    int each = detail.pieces * (detail.stretches + !traits.is_beam);
    int most = MOST_AT_ONCE / each;
    guint first_blob = kept->len;
    Store *store = &spawning->instances;
    for (int first = 0; first < births->count && !spawning->gpu->error; first += most) {
        Births part = births_part(births, first, most);
        size_t bytes = (size_t)part.count * (size_t)each * sizeof(Blob);
        (setup->is_native ? store_zero : store_reserve)(spawning->gpu, store, setup, bytes);
        Work work = births_bind(spawning, &part, KERNEL_SURVEY, &traits);
        work.piece_count = detail.pieces;
        work.trail_slots = detail.stretches;
        work.sprite_slots = !traits.is_beam;
        work.flash = flash;
        work.kept_share = detail.kept_share;
        kernel_store(&spawning->kernels, STORE_OUTPUT, store);
        kernel_run(&spawning->kernels, &work, part.count * detail.pieces);
        const Blob *blobs = store_map(spawning->gpu, store);
        if (!blobs)
            return;
        if (flash == 0 && setup->traits.has_set_shade)
            set_shade_expect(spawning->kernels.stage->set_shade, blobs, part.count * each);
        if (flash > 0 || emitter_casts_shadow(setup->emitter))
            keep_blobs(kept, blobs, part.count * each, flash > 0);
        store_unmap(store);
    }
    if (flash > 0 && traits.covers && kept->len > first_blob)
        dim_by_crowding(&g_array_index(kept, Blob, first_blob), kept->len - first_blob,
                        detail.pieces);
}

void survey_births(Spawning *spawning, const Births *births, void *survey) {
    const Survey *lists = survey;
    const EmitterSetup *setup = births->spawner->setup;
    if (throws(lists, setup))
        collect(spawning, births, most_alive(setup) <= MOST_IN_LAMP ? lists->lamps : lists->sparks,
                setup->emitter->flash);
    if (blocks(lists, setup) || setup->traits.has_set_shade)
        collect(spawning, births, lists->blockers, 0);
}
