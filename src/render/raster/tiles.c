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
// A general program takes a few milliseconds longer than a fitted one for this many visits of a
// record to a block, and saves compiling that.
enum { FEW_VISITS = 40000, FEW_VISITS_OF_SHAPES = 16000 };
// With fewer blocks, reading a canvas that is still empty is not worth another program.
enum { MANY_BLOCKS = 20000 };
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

// A program pays for all that it could draw. So blocks where nothing may hide a record get programs
// of their own, as do cells without cards and boxes, or with nothing else.
typedef struct {
    Band band;
    Content content; // 0 takes all
    enum { ANY_BLOCKS, CLEAR_BLOCKS, OBSTRUCTED_BLOCKS } blocks;
    Obstacles obstacles;
} Selection;

// The part of each list that one dispatch walks.
typedef struct {
    Selection chosen;
    int skipped, most;
    int at_once; // records a turn
    Job *jobs;
    int job_count;
    size_t visits;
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

static bool is_obstructed(const Selection *chosen, int block, float farthest) {
    const Surfaces *set = chosen->obstacles.set;
    const Surfaces *meshes = chosen->obstacles.meshes;
    const DeepImage *gas = chosen->obstacles.gas;
    if ((meshes->layer_count > 0 && meshes->block_slots[block] >= 0) ||
        (gas && gas->blocks.marks[block]))
        return true;
    return set->layer_count > 0 && set->block_slots[block] >= 0 &&
           !(set->slot_depths[set->block_slots[block]].nearest <= farthest);
}

// Drops the jobs that are not chosen, and the holes that have nothing behind them.
static int narrow_jobs(const Round *round, const Bins *bins, const Canvas *canvas, int row,
                       Job *jobs, int count) {
    int cell_shift = bins->shift - (int)g_bit_storage(BLOCK_SIDE - 1);
    int kept = 0;
    for (Job *job = jobs; job < jobs + count; job++) {
        int block = row * canvas->columns + job->corner;
        int cell = (row >> cell_shift) * bins->columns + (job->corner >> cell_shift);
        if (canvas->has_holes && !(canvas->flags[block] & BLOCK_LIT))
            job->begin = MAX(job->begin, bins->ends[cell - 1] + bins->holes[cell]);
        if (job->begin < job->end && (round->chosen.blocks == ANY_BLOCKS ||
                                      is_obstructed(&round->chosen, block, bins->farthest[cell]) ==
                                          (round->chosen.blocks == OBSTRUCTED_BLOCKS)))
            jobs[kept++] = *job;
    }
    return kept;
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
                 (!round->chosen.content || contents[cell] == round->chosen.content);
    }
    if (canvas->has_holes || round->chosen.blocks != ANY_BLOCKS)
        count = narrow_jobs(round, bins, canvas, row, jobs, count);
    for (Job *job = jobs; job < jobs + count; job++) {
        int last = ends[(job->corner >> cell_shift) - 1] + round->skipped + round->most;
        round->more_to_come |= job->end > last;
        job->end = MIN(job->end, last);
        job->begin = MIN(job->begin, job->end - 1);
        round->visits += (size_t)(job->end - job->begin);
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
    round->visits = 0;
    round->more_to_come = round->any_lit = false;
    const int stride = ROW_INTERLEAVE * ROWS_TOGETHER;
    const Band band = round->chosen.band;
    for (int first = band.top; first < band.top + stride; first += ROWS_TOGETHER)
        for (int strip = first; strip < band.bottom; strip += stride)
            for (int row = strip; row < MIN(strip + ROWS_TOGETHER, band.bottom); row++)
                add_row_of_jobs(round, &tiles->bins, canvas, row);
    buffer_unmap(&tiles->jobs);
    return true;
}

static bool is_little_work(RecordFeatures features, size_t visits) {
    // Plain dots are too short for any other program.
    return record_texels(features) > DOT_TEXELS &&
           visits < (features & WITH_SHAPES ? FEW_VISITS_OF_SHAPES : FEW_VISITS);
}

// One of the few programs that can draw these records among others.
static RecordFeatures general_features(RecordFeatures features) {
    features |= WITH_HARD | WITH_OPAQUE | WITH_COVERS | WITH_GROUPS;
    // A still sprite would be less exact as a streak.
    if (features & (WITH_STREAKS | WITH_LINES))
        features |= WITH_STREAKS | WITH_LINES;
    if (features & (WITH_CARDS | WITH_BOXES))
        features |= WITH_SQUARES | WITH_OVALS | WITH_TAPS | WITH_DEFOCUS | WITH_TILT;
    features |= (features & WITH_IMAGES ? WITH_BLENDS_FRAMES : 0) |
                (features & WITH_BOXES ? WITH_LIT_BOXES : 0);
    return features & ~(unsigned)ONLY_SHAPES;
}

static void gather(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *batch, Selection chosen) {
    // Many copies of a long shader would take seconds to compile, and gain little.
    int obstacles = obstacles_count_layers(batch->obstacles);
    bool is_long =
        batch->features & WITH_SHAPES &&
        (batch->features & ~SHORT_SHAPES || !(batch->features & ONLY_SHAPES) || obstacles > 0);
    int rows = is_long || obstacles > 1 || batch->obstacles.gas ? 1 : BLOCK_SIDE;
    bool plain =
        !(batch->features & ~(unsigned)(WITH_HARD | WITH_COVERS | WITH_OPAQUE | WITH_DEPTH));
    int turns_to_light = MOST_LIGHTS + (canvas->has_set_shade ? SUN_TURNS_FOR_POINT : 0);
    int turns_per_entry = 1 + (batch->features & WITH_SHAPES ? MOST_TAPS : 0) +
                          (batch->features & WITH_LIT_CARDS ? BLOCK_SIDE * turns_to_light : 0);
    Round round = {.chosen = chosen,
                   .most = MOST_LOOP_TURNS / turns_per_entry,
                   .at_once = batch->features & WITH_SHAPES || obstacles > 0 ? 1
                              : plain                                        ? 4
                                                                             : 2};
    do {
        if (!list_jobs(gpu, tiles, canvas, &round) || round.job_count == 0)
            return;
        bool is_general = is_little_work(batch->features, round.visits);
        Batch drawn = *batch;
        drawn.features = is_general ? general_features(batch->features) : batch->features;
        g_autoptr(GString) defines = g_string_new(NULL);
        define_int(defines, "ROWS", is_general ? 1 : rows);
        define_int(defines, "AT_ONCE", is_general ? 1 : round.at_once);
        define_int(defines, "ANY_LIT",
                   is_general || round.any_lit || round.job_count < MANY_BLOCKS);
        batch_use_program(gpu, canvas, &drawn, "raster/tiles", defines->str);
        buffer_bind_fetch(&tiles->jobs, FETCH_JOBS);
        buffer_bind_fetch(&tiles->entries, FETCH_INPUT);
        canvas_bind_band(gpu, canvas, &canvas->light, chosen.band);
        glUniform1i(gpu_uniform(gpu, "job_count"), round.job_count);
        gpu_dispatch(gpu, round.job_count * (is_general ? BLOCK_SIDE : BLOCK_SIDE / rows));
        round.skipped += round.most;
    } while (round.more_to_come);
}

static void gather_by_content(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *batch,
                              Selection chosen) {
    if (!(batch->features & WITH_SHAPES)) {
        gather(gpu, tiles, canvas, batch, chosen);
        return;
    }
    const RecordFeatures unused[] = {
        [HOLDS_SHAPES] = WITH_STREAKS | WITH_LINES | WITH_COVERING_LINES | WITH_RIBBONS,
        [HOLDS_OTHERS] = WITH_BOXES | WITH_LIT_BOXES | WITH_TILT | WITH_GREY_IMAGES | WITH_CARDS |
                         WITH_BLENDS_FRAMES | WITH_TAPS | WITH_DEFOCUS | WITH_LIT_CARDS |
                         WITH_STRIPS,
        [HOLDS_BOTH] = 0};
    for (Content content = HOLDS_SHAPES; content <= HOLDS_BOTH; content++) {
        Batch narrowed = *batch;
        narrowed.features &= ~unused[content];
        narrowed.features |= content == HOLDS_SHAPES ? ONLY_SHAPES : 0;
        chosen.content = content;
        gather(gpu, tiles, canvas, &narrowed, chosen);
    }
}

static void gather_band(Gpu *gpu, Tiles *tiles, Canvas *canvas, const Batch *batch, Band band) {
    static const Surfaces none;
    Selection chosen = {band, .obstacles = batch->obstacles};
    size_t visits = (tiles->bins.entry_count << 2 * tiles->bins.shift) / BLOCK_SIDE / BLOCK_SIDE;
    if (is_little_work(batch->features, visits)) {
        gather(gpu, tiles, canvas, batch, chosen);
        return;
    }
    if (obstacles_count_layers(batch->obstacles) > 0) {
        chosen.blocks = OBSTRUCTED_BLOCKS;
        gather_by_content(gpu, tiles, canvas, batch, chosen);
        chosen.blocks = CLEAR_BLOCKS;
    }
    Batch clear = *batch;
    clear.obstacles = (Obstacles){&none, &none, NULL};
    gather_by_content(gpu, tiles, canvas, &clear, chosen);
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
        if (batch->obstacles.set->layer_count > 0)
            bins_find_farthest(&tiles->bins, records);
        if (canvas->has_holes)
            bins_count_holes(&tiles->bins, records);
        buffer_unmap(batch->records);
        if (tiles->bins.entry_count == 0)
            continue;
        int32_t *entries =
            buffer_map_to_write(gpu, &tiles->entries, tiles->bins.entry_count * sizeof *entries);
        if (!entries)
            return;
        bins_fill(&tiles->bins, entries);
        buffer_unmap(&tiles->entries);
        surfaces_require(batch->obstacles.set,
                         &(Demand){tiles->bins.ends, tiles->bins.shift, tiles->bins.columns});
        for (Band band = {0}; canvas_next_band(canvas, &band);)
            gather_band(gpu, tiles, canvas, batch, band);
    }
}
