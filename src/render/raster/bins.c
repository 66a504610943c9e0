#include "render/raster/bins.h"

#include <math.h>
#include <string.h>

// A record's cells in one row.
struct CellRun {
    int32_t cell, length, address;
};

enum { MOST_ENTRIES = 1 << 22, MOST_SPANS = 1 << 21, MOST_ROWS = LONGEST_CANVAS_SIDE / BLOCK_SIDE };

enum { ROWS_AT_ONCE = 4 };
enum { REGION_COLUMNS = 2, REGION_ROWS = 64, REGIONS = REGION_COLUMNS * REGION_ROWS };

// A record that reaches no further than this touches at most three rows of cells.
static const float SMALL_REACH = 4.49F;

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));

void bins_clear(Bins *bins) {
    g_free(bins->cell_memory);
    g_free(bins->contents);
    g_free(bins->farthest);
    g_free(bins->holes);
    g_free(bins->spans);
    *bins = (Bins){0};
}

// Small cells waste fewer visits of a record to a block, and large ones need fewer entries.
static int choose_shift(const void *records, int record_texels, int first, int end) {
    enum { FINEST = 2, COARSEST = 4 };
    // In entries. A longer record has a longer shader.
    double visit_cost = record_texels == DOT_TEXELS ? 2 : record_texels < CARD_TEXELS ? 6 : 12;
    int stride = (end - first) / 1024 + 1;
    double costs[COARSEST + 1] = {0};
    for (int i = first; i < end; i += stride) {
        double radius = MIN(record_at(records, (size_t)i * (size_t)record_texels)->radius, 1000);
        for (int shift = FINEST; shift <= COARSEST && radius > 0; shift++) {
            double cells_across = 1.8 * radius / (1 << shift) + 1;
            costs[shift] +=
                cells_across * cells_across * (1 + visit_cost * (1 << 2 * (shift - FINEST)));
        }
    }
    int best = FINEST;
    for (int shift = FINEST + 1; shift <= COARSEST; shift++)
        best = costs[shift] < costs[best] ? shift : best;
    return best;
}

static void reset(Bins *bins, const Canvas *canvas) {
    bins->columns = ((canvas->width - 1) >> bins->shift) + 1;
    bins->rows = ((canvas->height - 1) >> bins->shift) + 1;
    // One before the first cell, and one after the last.
    size_t cells = (size_t)bins->columns * (size_t)bins->rows + 2;
    if (cells > bins->cell_capacity) {
        bins->cell_memory = g_renew(int32_t, bins->cell_memory, cells);
        bins->contents = g_realloc(bins->contents, cells);
        bins->farthest = g_renew(float, bins->farthest, cells);
        bins->holes = g_renew(int32_t, bins->holes, cells);
        bins->cell_capacity = cells;
    }
    memset(bins->cell_memory, 0, cells * sizeof(int32_t));
    bins->ends = bins->cell_memory + 1;
    if (!bins->spans)
        bins->spans = g_new(CellRun, MOST_SPANS + MOST_ROWS + ROWS_AT_ONCE);
    bins->span_count = bins->entry_count = 0;
}

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float greatest(float a, float b) {
    return a > b ? a : b;
}

typedef struct {
    int first, last; // empty if last < first
} Range;

// The first pixel whose centre is past `place`, on an axis of `pixels`.
static inline int pixel_after(float place, float pixels) {
    return (int)least(greatest(place + 0.5F, 0), pixels);
}

// Until bins_fill, `ends` holds the change in the lists' lengths from each cell to the next.
// `wanted` is 0 or 1: a mispredicted branch would cost more than all of this.
static inline void add_span(Bins *bins, int row, Range columns, int32_t address, int wanted) {
    CellRun span = {row * bins->columns + columns.first, columns.last - columns.first + 1, address};
    bins->spans[bins->span_count] = span;
    bins->span_count += (size_t)wanted;
    bins->entry_count += (size_t)(span.length * wanted);
    bins->ends[span.cell] += wanted;
    bins->ends[span.cell + span.length] -= wanted;
}

// Left, top, right and bottom at once. Returns false for one that may pass the canvas's edge.
static inline bool add_small(Bins *bins, Floats limits, const Record *record, float half_x,
                             float half_y, int32_t address) {
    float reach_x = record->radius + fabsf(half_x);
    float reach_y = record->radius + fabsf(half_y);
    Floats box = (Floats){record->centre.x, record->centre.y, record->centre.x, record->centre.y} +
                 (Floats){0.5F - reach_x, 0.5F - reach_y, reach_x - 0.5F, reach_y - 0.5F};
    if (reach_y > SMALL_REACH || reach_x > SMALL_REACH || box[0] < 0 || box[1] < 0 ||
        box[2] >= limits[0] || box[3] >= limits[1])
        return false;
    Ints cells = __builtin_convertvector(box, Ints) >> bins->shift;
    Range columns = {cells[0], cells[2]};
    add_span(bins, cells[1], columns, address, 1);
    add_span(bins, cells[3], columns, address, cells[3] > cells[1]);
    if (reach_y > (float)BLOCK_SIDE / 2)
        add_span(bins, (cells[1] + cells[3]) / 2, columns, address, cells[3] > cells[1] + 1);
    return true;
}

// About its centre, mirrored if need be so that its axis runs down and to the right.
typedef struct {
    float radius, run, rise;
    float per_rise;
    float lean; // how far a point of its right side is below its point on the axis
} Capsule;

// The furthest right that it gets between two heights.
static inline float rightmost(const Capsule *capsule, float top, float bottom) {
    float y = least(greatest(capsule->rise, top), bottom);
    float along = least(greatest((y - capsule->lean) * capsule->per_rise, -1), 1);
    float gap = y - along * capsule->rise;
    return along * capsule->run + sqrtf(greatest(capsule->radius * capsule->radius - gap * gap, 0));
}

static inline void add_capsule(Bins *bins, float width, float height, const Record *record,
                               float half_x, float half_y, int32_t address) {
    Capsule capsule = {.radius = record->radius, .run = fabsf(half_x), .rise = fabsf(half_y)};
    capsule.per_rise = 1 / greatest(capsule.rise, 1e-9F);
    capsule.lean =
        -capsule.radius * capsule.run / greatest(sqrtf(half_x * half_x + half_y * half_y), 1e-9F);
    float mirror = half_x * half_y < 0 ? -1 : 1;
    float reach = capsule.rise + capsule.radius;
    float side = (float)(1 << bins->shift);
    float half_band = (side - 1) / 2;
    Range rows = {pixel_after(record->centre.y - reach, height) >> bins->shift,
                  (pixel_after(record->centre.y + reach, height) - 1) >> bins->shift};
    for (int first = rows.first; first <= rows.last; first += ROWS_AT_ONCE) {
        // A loop that the compiler turns into vector instructions.
        int32_t starts[ROWS_AT_ONCE];
        int32_t ends[ROWS_AT_ONCE];
        for (int i = 0; i < ROWS_AT_ONCE; i++) {
            float middle = mirror * ((float)(first + i) * side + side / 2 - record->centre.y);
            // A half turn leaves the capsule as it is, and makes its left side the right.
            float right = rightmost(&capsule, middle - half_band, middle + half_band);
            float left = -rightmost(&capsule, -middle - half_band, -middle + half_band);
            starts[i] = pixel_after(record->centre.x + left, width);
            ends[i] = pixel_after(record->centre.x + right, width);
        }
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            add_span(bins, MIN(first + i, rows.last),
                     (Range){starts[i] >> bins->shift, (ends[i] - 1) >> bins->shift}, address,
                     (first + i <= rows.last) & (ends[i] > starts[i]));
    }
}

static inline int region_of(const Record *record, float per_x, float per_y) {
    int region =
        (int)least(greatest(record->centre.y * per_y, 0), REGION_ROWS - 1) * REGION_COLUMNS +
        (int)least(greatest(record->centre.x * per_x, 0), REGION_COLUMNS - 1);
    return record->radius > 0 ? region : REGIONS;
}

int bins_regroup(const Canvas *canvas, const void *records, int record_texels, int count,
                 void *regrouped) {
    size_t texels = (size_t)record_texels;
    float per_x = REGION_COLUMNS / (float)canvas->width;
    float per_y = REGION_ROWS / (float)canvas->height;
    int starts[REGIONS + 2] = {0};
    for (int i = 0; i < count; i++)
        starts[region_of(record_at(records, (size_t)i * texels), per_x, per_y) + 1]++;
    for (int region = 1; region <= REGIONS; region++)
        starts[region] += starts[region - 1];
    int kept = starts[REGIONS];
    char(*copies)[TEXEL_BYTES] = regrouped;
    for (size_t from = 0; from < (size_t)count * texels; from += texels) {
        size_t to = (size_t)starts[region_of(record_at(records, from), per_x, per_y)]++ * texels;
        for (size_t i = 0; i < texels; i++)
            memcpy(copies[to + i], record_at(records, from + i), TEXEL_BYTES);
    }
    return kept;
}

int bins_count(Bins *bins, const Canvas *canvas, const void *records, int record_texels, int first,
               int end) {
    bins->shift = choose_shift(records, record_texels, first, end);
    reset(bins, canvas);
    // A copy whose address no store can alias stays in registers.
    Bins local = *bins;
    float width = (float)canvas->width;
    float height = (float)canvas->height;
    int i = first;
    for (; i < end && local.entry_count < MOST_ENTRIES && local.span_count < MOST_SPANS; i++) {
        int32_t address = i * record_texels;
        const Record *record = record_at(records, (size_t)address);
        if (!(record->radius > 0))
            continue;
        float half_x = record_texels > DOT_TEXELS ? record->half_axis.x : 0;
        float half_y = record_texels > DOT_TEXELS ? record->half_axis.y : 0;
        if (!add_small(&local, (Floats){width, height}, record, half_x, half_y, address))
            add_capsule(&local, width, height, record, half_x, half_y, address);
    }
    *bins = local;
    return i;
}

void bins_classify(Bins *bins, const void *records) {
    uint8_t *contents = bins->contents;
    memset(contents, 0, (size_t)bins->columns * (size_t)bins->rows);
    for (size_t i = 0; i < bins->span_count; i++) {
        CellRun span = bins->spans[i];
        uint32_t figure = record_at(records, (size_t)span.address)->figure & FIGURE_MASK;
        uint8_t content =
            figure >= FIGURE_SQUARE && figure != FIGURE_RIBBON ? HOLDS_SHAPES : HOLDS_OTHERS;
        for (int cell = span.cell; cell < span.cell + span.length; cell++)
            contents[cell] |= content;
    }
}

// As nearness_at() in raster/shade.glsl gives it anywhere on the record.
static float least_nearness(const Record *record) {
    uint32_t figure = record->figure & FIGURE_MASK;
    vec3s plane = record->nearness_plane;
    if (figure < FIGURE_SQUARE || figure >= FIGURE_RIBBON)
        return plane.z - fabsf(plane.x);
    return plane.z - fabsf(plane.x) * (fabsf(record->half_axis.x) + record->radius) -
           fabsf(plane.y) * (fabsf(record->half_axis.y) + record->radius);
}

void bins_find_farthest(Bins *bins, const void *records) {
    float *farthest = bins->farthest;
    for (int cell = 0; cell < bins->columns * bins->rows; cell++)
        farthest[cell] = INFINITY;
    for (size_t i = 0; i < bins->span_count; i++) {
        CellRun span = bins->spans[i];
        float nearness = least_nearness(record_at(records, (size_t)span.address));
        for (int cell = span.cell; cell < span.cell + span.length; cell++)
            farthest[cell] = least(farthest[cell], nearness);
    }
}

void bins_count_holes(Bins *bins, const void *records) {
    int32_t *holes = bins->holes;
    memset(holes, 0, (size_t)bins->columns * (size_t)bins->rows * sizeof *holes);
    for (size_t i = bins->span_count; i-- > 0;) {
        CellRun span = bins->spans[i];
        bool is_hole = record_at(records, (size_t)span.address)->color.a < 0;
        for (int cell = span.cell; cell < span.cell + span.length; cell++)
            holes[cell] = is_hole ? holes[cell] + 1 : 0;
    }
}

void bins_fill(Bins *bins, int32_t *entries) {
    int32_t *ends = bins->ends;
    int32_t length = 0;
    int32_t start = 0;
    for (int cell = 0; cell < bins->columns * bins->rows; cell++) {
        length += ends[cell];
        ends[cell] = start;
        start += length;
    }
    for (size_t i = 0; i < bins->span_count; i++) {
        CellRun span = bins->spans[i];
        int32_t *end = ends + span.cell;
        // Most spans are one cell or two; the first of two is the same as the last of one.
        int32_t first = end[0];
        int32_t last = end[span.length - 1];
        entries[first] = entries[last] = span.address;
        end[0] = first + 1;
        end[span.length - 1] = last + 1;
        for (int cell = 1; cell < span.length - 1; cell++)
            entries[end[cell]++] = span.address;
    }
}
