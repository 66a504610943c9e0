// One thread hugs the path, others leap from it and land again, and forks jump off. Each contour is
// cut into cells, and each cell snaps to a new shape on its own beat, so the whole never blinks.
// All lengths are in sizes of the contour: about a letter's height.
#include "effect/lightning/bolt_crawl.h"

#include "effect/lightning/bolt_geometry.h"
#include "effect/placing/timeline.h"

static const float STEP = 1.0F / 44; // between knots
static const float JAG_CELL = 0.6F, LEAP_CELL = 0.9F;
// A bolt's `branches` is the number on this much of the path: about one letter.
static const float BRANCHES_LENGTH = 5;
// The path keeps a corner that turns by more than 25 degrees.
static const float CORNER_COSINE = 0.906F;

// How long ago the head passed, and how hot a place still is then.
enum { MEMORIES = 6 };
static const double MEMORY_SECONDS[MEMORIES] = {0, 0.03, 0.07, 0.14, 0.25, 0.45};
static const float MEMORY_HEATS[MEMORIES] = {1, 0.6F, 0.35F, 0.17F, 0.06F, 0};

typedef struct {
    const Bolt *bolt;
    const Path *path;
    GArray *knots;
    double time, period; // the time is within a loop's first period
    // Readings of their gauges: of the two ends as the shutter opens and closes, in rising order,
    // and of the head in the past.
    double tails[2], heads[2], memories[MEMORIES];
    bool has_head;

    const Contour *contour;
    uint32_t key;
    double start, length; // of the contour
    float size;
} Crawl;

Written crawl_written(const Discharge *discharge, double time) {
    const Bolt *bolt = discharge->bolt;
    time = elements_wrap_time(discharge->scene, time);
    return (Written){glm_clamp_zo(value_number_at(&bolt->erase, time)),
                     glm_clamp_zo(value_number_at(&bolt->progress, time))};
}

bool crawl_land(const Discharge *discharge, Stroke *stroke) {
    const Path *path = discharge->bolt->along;
    Written written = crawl_written(discharge, stroke->time);
    g_auto(Writing) writing = writing_new(discharge->bolt, written);
    guint count = writing.heads->len;
    const Head *head =
        count ? &g_array_index(writing.heads, Head, hash_child(stroke->key, 0) % count) : NULL;
    stroke->impact =
        head ? contour_point(path, head->contour, head->distance) : path_point(path, 1);
    stroke->lands_nowhere =
        !head && (written.head < 1 || !gauge_is_length(&discharge->bolt->progress_gauge) ||
                  path->contours[path->contour_count - 1].closed);
    return writing.stretches->len > 0;
}

// One of a run of lives that follow each other at a steady rate, from a random start.
typedef struct {
    uint32_t key;
    float age;     // 0 to 1
    float seconds; // since its birth
} Beat;

static Beat beat_of(const Crawl *crawl, uint32_t key, double rate) {
    double cycle = crawl->period > 0 && rate > 0 ? fmax(1, round(rate * crawl->period)) : 0;
    rate = cycle > 0 ? cycle / crawl->period : rate;
    double beats = rate * crawl->time + hash_unit(key, 0);
    double age = beats - floor(beats);
    int64_t number = (int64_t)(cycle > 0 ? fmod(floor(beats), cycle) : floor(beats));
    return (Beat){hash_child(hash_child(key, 1), (uint32_t)number), (float)age,
                  rate > 0 ? (float)(age / rate) : 0};
}

// How far a beat's shape has travelled along the path. Most go the way of the writing.
static float slide_of(const Crawl *crawl, Beat beat) {
    return crawl->bolt->writhe_speed * beat.seconds * (1.7F * hash_unit(beat.key, 0) - 0.55F);
}

// Straight lines between random corners, one for each whole `x`. Most are slight and a few sharp.
static vec3s zigzag(uint32_t key, float x) {
    float whole = floorf(x);
    vec3s corners[2];
    for (int i = 0; i < 2; i++) {
        uint32_t hash = hash_child(key, (uint32_t)((int64_t)whole + i));
        float sharpness = hash_unit(hash, 0);
        corners[i] = glms_vec3_scale(random_in_cube(hash), 0.45F + 1.1F * sharpness * sharpness);
    }
    return glms_vec3_lerp(corners[0], corners[1], x - whole);
}

// A jagged line's way from its course at `x`, in units of `writhe`.
static vec3s jag(const Crawl *crawl, uint32_t key, float x) {
    float fine = crawl->bolt->jaggedness / 17;
    vec3s coarse = glms_vec3_scale(zigzag(key, x * 3.7F), 0.25F);
    vec3s middle = glms_vec3_muladds(zigzag(key + 1, x * 12.3F), 0.36F * fine, coarse);
    return glms_vec3_muladds(zigzag(key + 3, x * 37), 0.26F * fine, middle);
}

static int cell_count(const Crawl *crawl, float cell) {
    return (int)fmax(round(crawl->length / (crawl->size * cell)), 1);
}

// For what passes the end of a contour: a closed one goes round, and an open one stops.
static double on_contour(const Crawl *crawl, double along) {
    return crawl->start + (crawl->contour->closed
                               ? along - crawl->length * floor(along / crawl->length)
                               : fmin(fmax(along, 0), crawl->length));
}

static float ramp(const double ends[2], double distance) {
    return distance <= ends[0]   ? 0
           : distance >= ends[1] ? 1
                                 : (float)((distance - ends[0]) / (ends[1] - ends[0]));
}

// The share of the shutter's time for which a place is written.
static float coverage(const Crawl *crawl, double distance) {
    double written =
        gauge_reading(&crawl->bolt->progress_gauge, crawl->path, crawl->contour, distance);
    double erased = gauge_reading(&crawl->bolt->erase_gauge, crawl->path, crawl->contour, distance);
    return (1 - ramp(crawl->heads, written)) *
           (erased >= crawl->tails[1] ? 1 : ramp(crawl->tails, erased));
}

static float heat_at(const Crawl *crawl, double distance) {
    const Gauge *gauge = &crawl->bolt->progress_gauge;
    double reading = gauge_reading(gauge, crawl->path, crawl->contour, distance);
    float heat = 0;
    for (int i = 1; i < MEMORIES && heat == 0; i++) {
        const double ends[] = {crawl->memories[i], crawl->memories[i - 1]};
        heat = reading > ends[0]
                   ? glm_lerp(MEMORY_HEATS[i], MEMORY_HEATS[i - 1], ramp(ends, reading))
                   : 0;
    }
    double behind =
        fmax(crawl->heads[0] - reading, 0) *
        (gauge_is_length(gauge) ? 1 : (gauge->last - gauge->first) / crawl->path->length);
    // A head that rests stays hot.
    if (crawl->has_head)
        heat = fmaxf(heat, 1 - (float)behind / (0.3F * crawl->size));
    return heat * crawl->bolt->head;
}

// The main thread at a distance along the path. It blends the shapes of the two nearest cells.
static Knot main_knot(const Crawl *crawl, double distance) {
    const Bolt *bolt = crawl->bolt;
    int cells = cell_count(crawl, JAG_CELL);
    double place = (distance - crawl->start) / crawl->length * cells;
    int first = MIN((int)place, cells - 1);
    float share = (float)(place - first);
    vec3s offset = {0};
    float surge = 0;
    uint32_t key = 0;
    for (int i = 0; i < 2; i++) {
        int cell = crawl->contour->closed ? (first + i) % cells : first + i;
        Beat beat = beat_of(crawl, hash_child(crawl->key, (uint32_t)cell), 0.5 * bolt->rate);
        float x = (share - (float)i) * JAG_CELL - slide_of(crawl, beat);
        float weight = i ? share : 1 - share;
        offset = glms_vec3_muladds(jag(crawl, beat.key, x), sqrtf(fmaxf(weight, 0)), offset);
        // Some cells flare as they snap, and bright beads ride on all.
        float flare = hash_unit(beat.key, 1);
        surge += weight * (7 * flare * flare * flare * flare * (1 - beat.age) - 0.5F +
                           2 * zigzag(beat.key + 2, x * 5).x);
        key = weight >= 0.5F ? beat.key : key;
    }
    float strength = exp2f(2 * bolt->flicker * fminf(surge, 2.5F));
    float heat = heat_at(crawl, distance);
    float along = (float)(distance / crawl->path->length);
    return (Knot){.position =
                      glms_vec3_muladds(offset, bolt->writhe * crawl->size,
                                        contour_point(crawl->path, crawl->contour, distance)),
                  .width = sqrtf(sqrtf(strength)) * (1 + 0.6F * fminf(heat, 2)) *
                           (1 - 0.85F * bolt->taper * along),
                  .glow = coverage(crawl, distance) * (0.7F * strength + 1.3F * heat) *
                          (1 - bolt->taper * along * along),
                  .heat = heat,
                  .distance = along,
                  .key = hash_child(key, (uint32_t)(int64_t)(place * 1024))};
}

static void add_knot(const Crawl *crawl, Knot knot, KnotKind kind) {
    knot.kind = kind;
    g_array_append_val(crawl->knots, knot);
}

static bool is_corner(const vec3s *point) {
    return glms_vec3_dot(direction_of(glms_vec3_sub(point[0], point[-1])),
                         direction_of(glms_vec3_sub(point[1], point[0]))) < CORNER_COSINE;
}

static void lay_main_thread(const Crawl *crawl, double from, double to) {
    const Path *path = crawl->path;
    double step = crawl->length / cell_count(crawl, STEP);
    int corner = crawl->contour->first + 1;
    int last = crawl->contour->first + crawl->contour->count - 1;
    add_knot(crawl, main_knot(crawl, from), KNOT_START);
    for (int64_t i = (int64_t)((from - crawl->start) / step) + 1;; i++) {
        double distance = fmin(crawl->start + (double)i * step, to);
        for (; corner < last && path->distances[corner] < distance; corner++)
            if (path->distances[corner] > from && is_corner(&path->points[corner]))
                add_knot(crawl, main_knot(crawl, path->distances[corner]), KNOT_MAIN);
        add_knot(crawl, main_knot(crawl, distance), KNOT_MAIN);
        if (distance >= to)
            return;
    }
}

// At right angles to `heading` and near the path's plane; with the chance `outward`, to the right,
// which is the outside of a filled shape.
static vec3s side_of(const Crawl *crawl, vec3s heading, float outward, uint32_t key) {
    vec3s side = glms_vec3_scale(glms_vec3_cross(heading, crawl->path->normal),
                                 hash_unit(key, 0) < outward ? 1 : -1);
    return direction_of(glms_vec3_muladds(
        glms_vec3_cross(heading, random_in_cube(hash_child(key, 1))), 0.6F, side));
}

// A strand that leaves the main thread, bows further out as it fades, and lands again.
static void lay_leap(const Crawl *crawl, double along, Beat beat) {
    float boldness = hash_unit(beat.key, 2);
    float span = fminf(crawl->size * (0.3F + 0.75F * boldness), 0.45F * (float)crawl->length);
    along += slide_of(crawl, beat) * crawl->size - span / 2;
    double distances[] = {on_contour(crawl, along), on_contour(crawl, along + span)};
    float lit = fminf(coverage(crawl, distances[0]), coverage(crawl, distances[1]));
    if (!(lit > 0) || hash_unit(beat.key, 3) > 0.7F)
        return;
    Knot ends[] = {main_knot(crawl, distances[0]), main_knot(crawl, distances[1])};
    vec3s bulge = glms_vec3_scale(
        side_of(crawl, direction_of(glms_vec3_sub(ends[1].position, ends[0].position)), 0.65F,
                hash_child(beat.key, 4)),
        crawl->bolt->writhe * span * (1 + 2.2F * hash_unit(beat.key, 5)) * (0.6F + beat.age));
    float vigour = hash_unit(beat.key, 6);
    Knot knot = ends[0];
    knot.width = 0.4F + 0.3F * vigour;
    knot.glow = lit * (0.2F + 0.65F * vigour * vigour + knot.heat) * (1 - 0.8F * beat.age);
    add_knot(crawl, knot, KNOT_START);
    int count = MAX((int)(span / (STEP * crawl->size)), 2);
    for (int i = 1; i <= count; i++) {
        float share = (float)i / (float)count;
        float free = 4 * share * (1 - share);
        double distance = on_contour(crawl, along + span * share);
        // It cuts the corners that the main thread takes.
        vec3s course =
            glms_vec3_lerp(main_knot(crawl, distance).position,
                           glms_vec3_lerp(ends[0].position, ends[1].position, share), 0.3F * free);
        vec3s stray = jag(crawl, hash_child(beat.key, 7), share * span / crawl->size);
        knot.position =
            glms_vec3_muladds(stray, 1.7F * sqrtf(free) * crawl->bolt->writhe * crawl->size,
                              glms_vec3_muladds(bulge, free, course));
        knot.key = hash_child(beat.key, 8 + (uint32_t)i);
        add_knot(crawl, knot, KNOT_THIN);
    }
}

// A thread from `root` that ends in the air, about `reach` away. Its own forks follow it.
static void lay_fork(const Crawl *crawl, Knot root, vec3s reach, int generation) {
    enum { PIECES = 8 };
    const Bolt *bolt = crawl->bolt;
    vec3s points[PIECES + 1] = {root.position, [PIECES] = glms_vec3_add(root.position, reach)};
    for (int half = PIECES / 2; half > 0; half /= 2)
        for (int i = half; i < PIECES; i += 2 * half)
            points[i] = kink(points[i - half], points[i + half], 1.5F * bolt->jaggedness,
                             hash_child(root.key, (uint32_t)i));
    Knot knots[PIECES + 1];
    for (int i = 0; i <= PIECES; i++) {
        float share = (float)i / PIECES;
        knots[i] = root;
        knots[i].position = points[i];
        knots[i].width *= 1 - 0.6F * share;
        knots[i].glow *= 1 - share * share;
        knots[i].key = hash_child(root.key, PIECES + (uint32_t)i);
        add_knot(crawl, knots[i], i ? KNOT_THIN : KNOT_START);
    }
    float length = glms_vec3_norm(reach);
    for (int i = 2; i < 6 && generation < bolt->generations && length > 0.12F * crawl->size; i++) {
        uint32_t key = hash_child(knots[i].key, 0);
        if (hash_unit(key, 0) > 0.33F)
            continue;
        vec3s heading = tilted(direction_of(reach), glm_rad(bolt->branch_angle),
                               2 * GLM_PIf * hash_unit(key, 1));
        knots[i].width *= 0.8F;
        knots[i].glow *= 0.6F;
        knots[i].key = key;
        lay_fork(crawl, knots[i], glms_vec3_scale(heading, 0.5F * length), generation + 1);
    }
}

static void lay_side_fork(const Crawl *crawl, double along, Beat beat) {
    const Bolt *bolt = crawl->bolt;
    along += 0.5F * slide_of(crawl, beat) * crawl->size;
    double distance = on_contour(crawl, along);
    float lit = coverage(crawl, distance);
    if (!(lit > 0))
        return;
    Knot root = main_knot(crawl, distance);
    vec3s heading = direction_of(
        glms_vec3_sub(contour_point(crawl->path, crawl->contour, distance + STEP * crawl->size),
                      contour_point(crawl->path, crawl->contour, distance - STEP * crawl->size)));
    float angle = glm_rad(bolt->branch_angle) * (0.9F + hash_unit(beat.key, 2));
    vec3s leaving = glms_vec3_muladds(
        side_of(crawl, heading, 0.85F, hash_child(beat.key, 3)), sinf(angle),
        glms_vec3_scale(heading, hash_unit(beat.key, 4) < 0.5F ? cosf(angle) : -cosf(angle)));
    float vigour = hash_unit(beat.key, 5);
    vigour *= vigour * vigour;
    root.width = 0.42F + 0.25F * vigour;
    root.glow =
        lit * bolt->branch_intensity * (0.3F + 0.5F * vigour + root.heat) * (1 - 0.85F * beat.age);
    root.key = hash_child(beat.key, 6);
    float length = bolt->branch_length * crawl->size * (0.2F + 0.8F * vigour);
    lay_fork(crawl, root, glms_vec3_scale(leaving, length * (0.75F + 0.25F * beat.age)), 1);
}

// Gives each cell of the contour its beat, and a random place within it for that beat.
static void scatter(const Crawl *crawl, uint32_t key, int cells, double rate,
                    void (*lay)(const Crawl *crawl, double along, Beat beat)) {
    for (int cell = 0; cell < cells; cell++) {
        Beat beat = beat_of(crawl, hash_child(key, (uint32_t)cell), rate);
        lay(crawl, (cell + (double)hash_unit(beat.key, 1)) / cells * crawl->length, beat);
    }
}

// A white-hot bead that spits forks in all directions. Several heads share one's light.
static void lay_head(const Crawl *crawl, double distance, uint32_t number, float share) {
    const Bolt *bolt = crawl->bolt;
    Knot knot = main_knot(crawl, distance);
    knot.heat = 0;
    for (int i = 0; i < MIN(2 * bolt->branches, 9); i++) {
        Beat beat = beat_of(crawl, hash_child(~crawl->key + number, (uint32_t)i), 1.5 * bolt->rate);
        float vigour = hash_unit(beat.key, 0);
        knot.width = 0.45F + 0.35F * vigour;
        knot.glow = share * bolt->head * bolt->branch_intensity * (0.6F + vigour);
        knot.key = hash_child(beat.key, 1);
        float length = bolt->branch_length * crawl->size * (0.35F + 1.7F * vigour * vigour);
        lay_fork(crawl, knot,
                 glms_vec3_scale(direction_of(random_in_cube(hash_child(beat.key, 2))), length), 1);
    }
    Knot behind = main_knot(crawl, fmax(distance - STEP * crawl->size, crawl->start));
    behind.width = knot.width = 13;
    behind.glow = knot.glow = 2.2F * share * bolt->head;
    add_knot(crawl, behind, KNOT_START);
    add_knot(crawl, knot, KNOT_MAIN);
}

static void enter_contour(Crawl *crawl, uint32_t key, const Contour *contour) {
    crawl->contour = contour;
    crawl->key = hash_child(key, (uint32_t)(contour - crawl->path->contours));
    crawl->start = contour_start(crawl->path, contour);
    crawl->length = contour_end(crawl->path, contour) - crawl->start;
    crawl->size = contour->size;
}

static void lay_leaps_and_forks(const Crawl *crawl) {
    const Bolt *bolt = crawl->bolt;
    for (int strand = 1; strand < bolt->strands; strand++)
        scatter(crawl, hash_child(crawl->key + 1, (uint32_t)strand), cell_count(crawl, LEAP_CELL),
                0.3 * bolt->rate, lay_leap);
    if (bolt->branches > 0)
        scatter(crawl, crawl->key + 2, cell_count(crawl, BRANCHES_LENGTH / (float)bolt->branches),
                0.45 * bolt->rate, lay_side_fork);
}

// Where a loop starts again, the writing jumps back, which is no movement to blur.
static void find_ends(Crawl *crawl, const Discharge *discharge, const double times[2],
                      Written *widest) {
    double middle = (times[0] + times[1]) / 2;
    double length = crawl->path->length;
    bool wraps =
        crawl->period > 0 && floor(times[0] / crawl->period) != floor(times[1] / crawl->period);
    middle = wraps ? crawl->period * ceil(fmin(times[0], times[1]) / crawl->period) + 1e-9 : middle;
    Written a = crawl_written(discharge, wraps ? middle : times[0]);
    Written b = crawl_written(discharge, wraps ? middle : times[1]);
    *widest = (Written){fmin(a.tail, b.tail), fmax(a.head, b.head)};
    crawl->tails[0] = widest->tail * length;
    crawl->tails[1] = fmax(a.tail, b.tail) * length;
    crawl->heads[0] = fmin(a.head, b.head) * length;
    crawl->heads[1] = widest->head * length;
    crawl->has_head = crawl->heads[0] < length;
    // So that the very end of a finished path is lit.
    if (crawl->heads[0] == length)
        crawl->heads[0] = crawl->heads[1] = nextafter(length, INFINITY);
    double earliest = length;
    for (int i = 0; i < MEMORIES; i++)
        crawl->memories[i] = earliest =
            fmin(earliest, crawl_written(discharge, middle - MEMORY_SECONDS[i]).head * length);
}

void crawl_lay(const Discharge *discharge, const double times[2], GArray *knots) {
    const Bolt *bolt = discharge->bolt;
    const Path *path = bolt->along;
    Crawl crawl = {.bolt = bolt,
                   .path = path,
                   .knots = g_array_set_size(knots, 0),
                   .time = elements_wrap_time(discharge->scene, (times[0] + times[1]) / 2),
                   .period = elements_period(discharge->scene)};
    Written widest;
    find_ends(&crawl, discharge, times, &widest);
    uint32_t key = hash_element(discharge->scene->seed, bolt->name);
    g_auto(Writing) lit = writing_new(bolt, widest);
    for (guint i = 0; i < lit.stretches->len; i++) {
        const Stretch *stretch = &g_array_index(lit.stretches, Stretch, i);
        enter_contour(&crawl, key, stretch->contour);
        lay_main_thread(&crawl, stretch->from, stretch->to);
        if (i + 1 == lit.stretches->len || stretch[1].contour != stretch->contour)
            lay_leaps_and_forks(&crawl);
    }
    g_auto(Writing) midway = writing_new(
        bolt, (Written){widest.tail, (crawl.heads[0] + crawl.heads[1]) / 2 / path->length});
    for (guint i = 0; i < midway.heads->len && bolt->head > 0; i++) {
        const Head *head = &g_array_index(midway.heads, Head, i);
        enter_contour(&crawl, key, head->contour);
        lay_head(&crawl, head->distance, i, 1 / (float)midway.heads->len);
    }
}

// The lights keep their places while the writing goes on, so that what they light does not swim.
void crawl_add_lights(const Pen *pen, const Discharge *discharge, double time, float exposure) {
    enum { MOST_LIGHTS = 32 };
    const Path *path = discharge->bolt->along;
    Written written = crawl_written(discharge, time);
    double sizes = path->length / path->size;
    int count = (int)fmin(fmax(sizes, 4), MOST_LIGHTS);
    FlashLight flash = {.radius = 0.45F * path->size};
    g_auto(Writing) writing = writing_new(discharge->bolt, written);
    for (int i = 0; i < count; i++) {
        double lit = 0;
        double longest = 0;
        double end = 0;
        for (guint k = 0; k < writing.stretches->len; k++) {
            const Stretch *stretch = &g_array_index(writing.stretches, Stretch, k);
            double from = fmax((double)i / count, stretch->from / path->length);
            double to = fmin((double)(i + 1) / count, stretch->to / path->length);
            lit += fmax(to - from, 0);
            end = to - from > longest ? to : end;
            longest = fmax(longest, to - from);
        }
        flash.position = path_point(path, end - longest / 2);
        pen_add_light(pen, discharge, time, flash, (float)end,
                      0.15F * exposure * (float)(lit * sizes));
    }
    flash.position = glms_vec3_zero();
    for (guint i = 0; i < writing.heads->len; i++) {
        const Head *head = &g_array_index(writing.heads, Head, i);
        flash.position = glms_vec3_muladds(contour_point(path, head->contour, head->distance),
                                           1 / (float)writing.heads->len, flash.position);
    }
    if (writing.heads->len > 0)
        pen_add_light(pen, discharge, time, flash, (float)written.head,
                      0.5F * exposure * discharge->bolt->head);
}
