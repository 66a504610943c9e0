#include "load/checks/bolt_budget.h"

#include "load/binding/block.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// What a bolt adds to the frames from `time` on, or takes from them when it is over.
typedef struct {
    double time;
    const Bolt *bolt;
    double flashes, segments;
    double pairs; // of segments in one breakdown, which is what its growth costs
} Load;

// In a channel's skeleton. The fractal's figure is fitted to counts, and errs on the high side.
static double segments_of(const Bolt *bolt) {
    if (bolt->type == BOLT_RIBBON)
        return MAX(bolt->points, 16);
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

static double flashes_in_a_frame(const Scene *scene, const Bolt *bolt) {
    double frame = scene_frame_seconds(scene);
    if (bolt->type == BOLT_ARC)
        return bolt->strands * (bolt->through_count + 1) * fmax(bolt->rate * frame, 1);
    double seconds = bolt->duration + frame;
    if (scene->loop)
        return ceil(fmax(bolt->rate, 1 / scene_period(scene)) * seconds);
    return fmax(ceil(bolt->rate * fmin(seconds, bolt->end - bolt->start)), 1);
}

// Each bolt comes and goes once; in a loop all are taken to overlap.
static void append_loads(GArray *loads, const Scene *scene, const Bolt *bolt) {
    double flashes = flashes_in_a_frame(scene, bolt);
    double segments = flashes * segments_of(bolt);
    double pairs = flashes * pairs_of(bolt);
    double last = bolt->type != BOLT_ARC && bolt->rate > 0 ? bolt->end : bolt->start;
    double over = scene->loop ? INFINITY : last + bolt->duration + scene_frame_seconds(scene);
    Load both[] = {{bolt->start, bolt, flashes, segments, pairs},
                   {over, bolt, -flashes, -segments, -pairs}};
    g_array_append_vals(loads, both, 2);
}

static int earliest_first(const void *first, const void *second) {
    const Load *a = first;
    const Load *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

static bool within_limits(Block *block, const Load *total) {
    if (total->flashes > MOST_LIVE_FLASHES)
        return block_error(
            block, NULL, "with this bolt %.0f flashes and strands are lit at once; the limit is %d",
            total->flashes, MOST_LIVE_FLASHES);
    if (total->segments > MOST_LIVE_BOLT_SEGMENTS)
        return block_error(block, NULL,
                           "with this bolt about %s segments are lit at once; the limit is %s",
                           spelling_rough_words(total->segments).text,
                           spelling_words(MOST_LIVE_BOLT_SEGMENTS).text);
    if (sqrt(total->pairs) > MOST_BREAKDOWN_SEGMENTS)
        return block_error(block, "segments",
                           "the breakdowns in one frame take as long to grow as one of %.0f "
                           "segments; the limit is %d",
                           sqrt(total->pairs), MOST_BREAKDOWN_SEGMENTS);
    return true;
}

void check_bolt_budget(Loader *loader, const Scene *scene) {
    g_autoptr(GArray) loads = g_array_new(false, false, sizeof(Load));
    for (int i = 0; i < scene->bolt_count; i++)
        append_loads(loads, scene, &scene->bolts[i]);
    g_array_sort(loads, earliest_first);
    Load total = {0};
    for (guint i = 0; i < loads->len; i++) {
        const Load *load = &g_array_index(loads, Load, i);
        total.flashes += load->flashes;
        total.segments += load->segments;
        total.pairs += load->pairs;
        if (!within_limits(loader_block(loader, load->bolt), &total))
            return;
    }
}
