#include "render/raster/tiles.h"

// As raster/tiles.comp reads it.
typedef struct {
    int32_t corner, begin, end, flags;
} Job;

// llvmpipe silently ends all of an invocation's loops after 65,535 turns in all.
enum { MOST_LOOP_TURNS = 60000 };
// The driver gives each thread one stretch of the jobs, so rows are dealt out to even the load.
enum { ROW_INTERLEAVE = 8, ROWS_TOGETHER = 8 };
// What leaves the shader for cards and boxes short.
static const RecordFeatures SHORT_SHAPES = ONLY_SHAPES | WITH_BOXES | WITH_IMAGES |
                                           WITH_GREY_IMAGES | WITH_COVERS | WITH_OPAQUE |
                                           WITH_HARD | WITH_DEPTH | WITH_GROUPS;
enum { CACHE_BYTES = 1 << 20 };
enum { MOST_COLUMNS = LONGEST_CANVAS_SIDE / BLOCK_SIDE };

void tiles_init(Tiles *tiles) {
    *tiles = (Tiles){
        .regrouped.format = GL_RGBA32UI, .entries.format = GL_R32I, .jobs.format = GL_RGBA32I};
}

void tiles_clear(Tiles *tiles) {
    bins_clear(&tiles->bins);
    buffer_clear(&tiles->regrouped);
    buffer_clear(&tiles->entries);
    buffer_clear(&tiles->jobs);
}

// The part of each list that one dispatch walks.
typedef struct {
    Band band;
    int skipped, most;
    Content content; // of the cells that it takes; 0 takes all
    int at_once;     // records a turn
    Job *jobs;
    int job_count;
    bool more_to_come, any_lit;
} Round;

// Neighbouring jobs run in step, for as long as the longest of them takes, so like goes with like.
static void add_sorted(Round *round, const Job *jobs, int count) {
    enum { CLASSES = 32 };
    uint8_t classes[MOST_COLUMNS];
    int starts[CLASSES + 1] = {0};
    int shift = (int)g_bit_storage((gulong)round->at_once) - 1;
    for (int i = 0; i < count; i++) {
        // Each count of turns up to 16 has a class; above that they change slowly along a row.
        int turns = (jobs[i].end - jobs[i].begin - 1) >> shift;
        classes[i] = (uint8_t)MIN(turns < 16 ? turns : 12 + turns / 4, CLASSES - 1);
        starts[classes[i] + 1]++;
    }
    for (int i = 1; i < CLASSES; i++)
        starts[i] += starts[i - 1];
    Job *sorted = round->jobs + round->job_count;
    for (int i = 0; i < count; i++)
        sorted[starts[classes[i]]++] = jobs[i];
    round->job_count += count;
}

static void add_row_of_jobs(Round *round, const Bins *bins, Canvas *canvas, int row) {
    int cell_shift = bins->shift - (int)g_bit_storage(BLOCK_SIDE - 1);
    ptrdiff_t first_cell = (ptrdiff_t)(row >> cell_shift) * bins->columns;
    const int32_t *ends = bins->ends + first_cell;
    const uint8_t *contents = bins->contents + first_cell;
    if (ends[-1] == ends[bins->columns - 1])
        return;
    uint8_t *flags = canvas->flags + (ptrdiff_t)row * canvas->columns;
    Job jobs[MOST_COLUMNS];
    int count = 0;
    for (int column = 0, columns = canvas->columns; column < columns; column++) {
        int cell = column >> cell_shift;
        jobs[count] = (Job){column, ends[cell - 1] + round->skipped, ends[cell], 0};
        count += jobs[count].begin < jobs[count].end &&
                 (!round->content || contents[cell] == round->content);
    }
    for (Job *job = jobs; job < jobs + count; job++) {
        round->more_to_come |= job->end - job->begin > round->most;
        job->end = MIN(job->end, job->begin + round->most);
        job->flags = flags[job->corner];
        round->any_lit |= job->flags & BLOCK_LIT;
        flags[job->corner] |= BLOCK_LIT;
        job->corner = block_corner(job->corner, row);
    }
    add_sorted(round, jobs, count);
}

static bool list_jobs(Gpu *gpu, Tiles *tiles, Canvas *canvas, Round *round) {
    size_t most_jobs = (size_t)canvas->columns * (size_t)canvas->rows;
    round->jobs = buffer_map_to_write(gpu, &tiles->jobs, most_jobs * sizeof(Job));
    if (!round->jobs)
        return false;
    round->job_count = 0;
    round->more_to_come = round->any_lit = false;
    const int stride = ROW_INTERLEAVE * ROWS_TOGETHER;
    const Band band = round->band;
    for (int first = band.top; first < band.top + stride; first += ROWS_TOGETHER)
        for (int strip = first; strip < band.bottom; strip += stride)
            for (int row = strip; row < MIN(strip + ROWS_TOGETHER, band.bottom); row++)
                add_row_of_jobs(round, &tiles->bins, canvas, row);
    buffer_unmap(&tiles->jobs);
    return true;
}

static void gather(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *batch, Band band,
                   Content content) {
    // Many copies of a long shader would take seconds to compile, and gain little.
    int obstacles = batch->set->layer_count + batch->meshes->layer_count;
    bool is_long =
        batch->features & WITH_SHAPES &&
        (batch->features & ~SHORT_SHAPES || !(batch->features & ONLY_SHAPES) || obstacles > 0);
    int rows = is_long || obstacles > 1 ? 1 : BLOCK_SIDE;
    bool plain =
        !(batch->features & ~(unsigned)(WITH_HARD | WITH_COVERS | WITH_OPAQUE | WITH_DEPTH));
    int turns_per_entry = 1 + (batch->features & WITH_TAPS ? MOST_TAPS : 0) +
                          (batch->features & WITH_LIT_CARDS ? BLOCK_SIDE * MOST_LIGHTS : 0);
    Round round = {.band = band,
                   .most = MOST_LOOP_TURNS / turns_per_entry,
                   .content = content,
                   .at_once = batch->features & WITH_SHAPES || obstacles > 0 ? 1
                              : plain                                        ? 4
                                                                             : 2};
    do {
        if (!list_jobs(gpu, tiles, canvas, &round) || round.job_count == 0)
            return;
        g_autoptr(GString) defines = g_string_new(NULL);
        define_int(defines, "ROWS", rows);
        define_int(defines, "AT_ONCE", round.at_once);
        define_int(defines, "ANY_LIT", round.any_lit);

        batch_use_program(gpu, canvas, batch, "raster/tiles", defines->str);
        buffer_bind_fetch(&tiles->jobs, FETCH_JOBS);
        buffer_bind_fetch(&tiles->entries, FETCH_INPUT);
        canvas_bind_band(gpu, canvas, &canvas->light, band);
        glUniform1i(gpu_uniform(gpu, "job_count"), round.job_count);
        gpu_dispatch(gpu, round.job_count * (BLOCK_SIDE / rows));
        round.skipped += round.most;
    } while (round.more_to_come);
}

// A program pays for all that it could draw, so cells without cards and boxes, or with nothing
// else, get programs of their own.
static void gather_by_content(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *batch,
                              Band band) {
    if (!(batch->features & WITH_SHAPES)) {
        gather(gpu, tiles, canvas, batch, band, 0);
        return;
    }
    const RecordFeatures unused[] = {
        [HOLDS_SHAPES] = WITH_STREAKS | WITH_LINES | WITH_COVERING_LINES | WITH_RIBBONS,
        [HOLDS_OTHERS] = WITH_BOXES | WITH_LIT_BOXES | WITH_TILT | WITH_GREY_IMAGES | WITH_CARDS |
                         WITH_BLENDS_FRAMES | WITH_TAPS | WITH_DEFOCUS | WITH_LIT_CARDS,
        [HOLDS_BOTH] = 0};
    for (Content content = HOLDS_SHAPES; content <= HOLDS_BOTH; content++) {
        Batch narrowed = *batch;
        narrowed.features &= ~unused[content];
        narrowed.features |= content == HOLDS_SHAPES ? ONLY_SHAPES : 0;
        gather(gpu, tiles, canvas, &narrowed, band, content);
    }
}

// Light that only adds may come in any order. By region, a block's records are in the cache.
static Batch regroup(Gpu *gpu, Tiles *tiles, const Canvas *canvas, Batch batch) {
    size_t bytes = record_bytes(batch.features, batch.count);
    // Plain dots are so short, and touch so few blocks, that moving them gains nothing.
    if (batch.features & WITH_COVERS || record_texels(batch.features) == DOT_TEXELS ||
        bytes < CACHE_BYTES)
        return batch;
    void *regrouped = buffer_map_to_write(gpu, &tiles->regrouped, bytes);
    const void *records = buffer_map_to_read(gpu, batch.records, bytes);
    if (records) {
        batch.count =
            bins_regroup(canvas, records, record_texels(batch.features), batch.count, regrouped);
        buffer_unmap(batch.records);
    }
    if (regrouped)
        buffer_unmap(&tiles->regrouped);
    batch.records = &tiles->regrouped;
    return batch;
}

void tiles_draw(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *given) {
    const Batch regrouped = regroup(gpu, tiles, canvas, *given);
    const Batch *batch = &regrouped;
    int texels = record_texels(batch->features);
    size_t bytes = record_bytes(batch->features, batch->count);
    for (int first = 0; first < batch->count;) {
        const void *records = buffer_map_to_read(gpu, batch->records, bytes);
        if (!records)
            return;
        first = bins_count(&tiles->bins, canvas, records, texels, first, batch->count);
        if (batch->features & WITH_SHAPES)
            bins_classify(&tiles->bins, records);
        buffer_unmap(batch->records);
        if (tiles->bins.entry_count == 0)
            continue;
        int32_t *entries =
            buffer_map_to_write(gpu, &tiles->entries, tiles->bins.entry_count * sizeof *entries);
        if (!entries)
            return;
        bins_fill(&tiles->bins, entries);
        buffer_unmap(&tiles->entries);
        surfaces_require(batch->set,
                         &(Demand){tiles->bins.ends, tiles->bins.shift, tiles->bins.columns});
        for (Band band = {0}; canvas_next_band(canvas, &band);)
            gather_by_content(gpu, tiles, canvas, batch, band);
    }
}
