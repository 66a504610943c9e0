#include "load/checks/bolt_budget.h"

#include "load/binding/block.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// What a bolt or an effect adds to the frames from `time` on, or takes from them when it is over.
typedef struct {
    double time;
    const void *owner;
    bool is_effect;
    BoltCost cost;
} Load;

// In a channel's skeleton. The fractal's figure is fitted to counts, and errs on the high side.
static double segments_of(const Bolt *bolt) {
    if (bolt->type == BOLT_RIBBON)
        return MAX(bolt->points, 16);
    if (bolt->along)
        return bolt->along->point_count / 2.0 + 30.0 * bolt->along->contour_count +
               bolt->along->length_in_sizes * (24 + 20 * bolt->strands + 3 * bolt->branches);
    if (bolt->growth == GROWTH_BREAKDOWN)
        return bolt->segments;
    return 64 + bolt->branches * (5 + 120.0 * bolt->branch_length * bolt->branch_length);
}

// Finding the ways round obstacles is counted as the pairs that take as long.
static double pairs_of(const Bolt *bolt) {
    if (bolt->growth != GROWTH_BREAKDOWN)
        return 0;
    double obstacles = bolt->obstacle_count;
    return bolt->segments * (bolt->segments + 1200 * obstacles) + 64000 * obstacles * obstacles;
}

static double flashes_in_a_frame(const Reach *reach, const Bolt *bolt) {
    const Scene *scene = reach->scene;
    double frame = reach->frame;
    if (bolt->along)
        return 1;
    if (bolt->type == BOLT_ARC)
        return bolt->strands * (bolt->through_count + 1) * fmax(bolt->rate * frame, 1);
    double seconds = bolt->duration + frame;
    if (scene->loop)
        return ceil(fmax(bolt->rate, 1 / scene_period(scene)) * seconds);
    return fmax(ceil(bolt->rate * fmin(seconds, bolt->end - bolt->start)), 1);
}

// Each comes and goes once; in a loop all are taken to overlap.
static void append_loads(GArray *loads, const Reach *reach, Load coming, double end) {
    BoltCost cost = coming.cost;
    Load going = coming;
    going.time = reach->scene->loop ? INFINITY : end + reach->frame;
    going.cost = (BoltCost){-cost.flashes, -cost.segments, -cost.pairs};
    g_array_append_val(loads, coming);
    g_array_append_val(loads, going);
}

static void append_bolt(GArray *loads, const Reach *reach, const Bolt *bolt) {
    double flashes = flashes_in_a_frame(reach, bolt);
    BoltCost cost = {flashes, flashes * segments_of(bolt), flashes * pairs_of(bolt)};
    double last = bolt->type != BOLT_ARC && bolt->rate > 0 ? bolt->end : bolt->start;
    append_loads(loads, reach, (Load){bolt->start, bolt, false, cost}, last + bolt->duration);
}

static void append_effect(GArray *loads, const Reach *reach, const Effect *effect, BoltCost cost) {
    Span span = effect->parent_name ? (Span){.begin = -INFINITY, .end = INFINITY}
                                    : reach_effect_span(reach, effect);
    if (span.begin <= span.end)
        append_loads(loads, reach, (Load){span.begin, effect, true, cost}, span.end);
}

static int earliest_first(const void *first, const void *second) {
    const Load *a = first;
    const Load *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

static bool within_limits(Block *block, const char *noun, const BoltCost *total) {
    if (total->flashes > MOST_LIVE_FLASHES)
        return block_error(block, NULL,
                           "with this %s %.0f flashes and strands are lit at once; the limit is %d",
                           noun, total->flashes, MOST_LIVE_FLASHES);
    if (total->segments > MOST_LIVE_BOLT_SEGMENTS)
        return block_error(block, NULL,
                           "with this %s about %s segments are lit at once; the limit is %s", noun,
                           spelling_rough_words(total->segments).text,
                           spelling_words(MOST_LIVE_BOLT_SEGMENTS).text);
    if (sqrt(total->pairs) > MOST_BREAKDOWN_SEGMENTS)
        return block_error(block, "segments",
                           "the breakdowns in one frame take as long to grow as one of %.0f "
                           "segments; the limit is %d",
                           sqrt(total->pairs), MOST_BREAKDOWN_SEGMENTS);
    return true;
}

BoltCost check_bolt_budget(Loader *loader, const Reach *reach, const BoltCost *of_effects) {
    const Scene *scene = reach->scene;
    g_autoptr(GArray) loads = g_array_new(false, false, sizeof(Load));
    for (int i = 0; i < scene->bolt_count; i++)
        append_bolt(loads, reach, &scene->bolts[i]);
    for (int i = 0; i < scene->effect_count; i++)
        append_effect(loads, reach, &scene->effects[i], of_effects[i]);
    g_array_sort(loads, earliest_first);
    BoltCost total = {0};
    BoltCost peak = {0};
    for (guint i = 0; i < loads->len; i++) {
        const Load *load = &g_array_index(loads, Load, i);
        total.flashes += load->cost.flashes;
        total.segments += load->cost.segments;
        total.pairs += load->cost.pairs;
        if (!within_limits(loader_block(loader, load->owner), load->is_effect ? "effect" : "bolt",
                           &total))
            return (BoltCost){0};
        peak = (BoltCost){fmax(peak.flashes, total.flashes), fmax(peak.segments, total.segments),
                          fmax(peak.pairs, total.pairs)};
    }
    return peak;
}
