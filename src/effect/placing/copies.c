#include "effect/placing/copies.h"

#include "base/hash.h"

// A frame past the scene's end may hold more than the scene was checked against.
enum { MOST_LISTED = 20 * MOST_LIVE_COPIES };

// Frame times and periods are rounded differently.
static const double TIE_SECONDS = 1e-9;

void copies_init(Copies *copies, const Scene *scene, Lightning *lightning, EventFinder find_events,
                 void *context) {
    *copies = (Copies){effect_tree_new(scene), lightning, find_events, context,
                       .all = g_ptr_array_new_with_free_func(g_free)};
    copies->shown = g_new(GPtrArray *, copies->tree->len);
    for (guint i = 0; i < copies->tree->len; i++)
        copies->shown[i] = g_ptr_array_new();
}

void copies_clear(Copies *copies) {
    for (guint i = 0; i < copies->tree->len; i++)
        g_ptr_array_unref(copies->shown[i]);
    g_free(copies->shown);
    g_ptr_array_unref(copies->all);
    g_ptr_array_unref(copies->tree);
}

static bool has_room(const Copies *copies) {
    return copies->all->len < MOST_LISTED;
}

// One effect within one copy of its holder.
typedef struct {
    Copies *copies;
    const EffectNode *node;
    const Copy *holder;
    Interval window; // on the holder's clock
    GPtrArray *found;
} Listing;

static Interval elements_range(const Copy *copy, Interval own) {
    const EffectNode *node = copy->node;
    return timeline_range(&node->scene_clock, node_time_scale(node),
                          (Interval){own.opens - copy->skipped, own.closes - copy->skipped});
}

static double own_time(const Copy *copy, double outside) {
    return timeline_at(&copy->node->effect_clock, copy->time_scale, outside - copy->start);
}

// Takes an interval through a clock. An open end stays open, and time that runs back cuts nothing.
static Interval passed_on(const Timeline *clock, double scale, double zero, Interval births) {
    if (!clock->keys && scale <= 0)
        return (Interval){-INFINITY, INFINITY};
    return (Interval){
        isfinite(births.opens) ? timeline_at(clock, scale, births.opens - zero) : -INFINITY,
        isfinite(births.closes) ? timeline_at(clock, scale, births.closes - zero) : INFINITY};
}

// `births` is on the effect's own clock.
static void add_copy(const Listing *listing, Copy copy, Interval births) {
    const EffectNode *node = copy.node;
    const Scene *scene = node->scene;
    bool at_event = node->effect->trigger != TRIGGER_NONE;
    Interval own = timeline_range(
        &node->effect_clock, copy.time_scale,
        (Interval){listing->window.opens - copy.start, listing->window.closes - copy.start});
    if (own.opens > node->lasts || (at_event && own.closes < 0))
        return;
    // What an event has set off goes on, as a sub-emitter does.
    Interval allowed = at_event ? (Interval){-INFINITY, INFINITY}
                                : passed_on(&node->effect_clock, copy.time_scale, copy.start,
                                            listing->holder->take.births);
    births = (Interval){fmax(births.opens, allowed.opens),
                        fmin(fmin(births.closes, allowed.closes), node->effect->duration)};
    double period = scene_period(scene);
    if (period > 0) {
        double now = own_time(&copy, copy_time(copy.holder, listing->copies->time));
        copy.skipped = period * floor(now / period + TIE_SECONDS);
    }
    copy.window = elements_range(&copy, own);
    copy.id = (copy.id + (uint64_t)llround(copy.skipped * 1000)) * 0x9e3779b97f4a7c15U;
    copy.take = (Take){
        scene, copy.salt ? hash_child(hash_element(scene->seed, ""), copy.salt) : scene->seed,
        passed_on(&node->scene_clock, node_time_scale(node), copy.skipped, births)};
    g_ptr_array_add(listing->copies->all, g_memdup2(&copy, sizeof copy));
    g_ptr_array_add(listing->found, listing->copies->all->pdata[listing->copies->all->len - 1]);
}

static Copy new_copy(const Listing *listing, uint32_t key, int number, bool is_first) {
    const Effect *effect = listing->node->effect;
    const Copy *holder = listing->holder;
    return (Copy){.node = listing->node,
                  .holder = holder,
                  .id = (holder->id ^ holder->id >> 29) + ((uint64_t)key << 32),
                  .key = key,
                  .salt = is_first ? holder->salt : hash_child(key, holder->salt) | 1,
                  .is_repeat = holder->is_repeat,
                  .start = value_draw(&effect->start, 0, hash_child(key, COPY_START)).x,
                  .time_scale =
                      value_draw(&effect->clock.scale, 0, hash_child(key, COPY_TIME_SCALE)).x,
                  .offset = listing->node->scatter
                                ? shape_point(listing->node->scatter, hash_child(key, COPY_SCATTER),
                                              (uint32_t)number)
                                : glms_vec3_zero()};
}

// Whether a looping holder needs one copy for each period, or this one closes the loop by itself.
static bool needs_repeats(const Copy *copy) {
    const EffectNode *node = copy->node;
    double seconds = node->holder->period * copy->time_scale;
    if (node->effect_clock.keys || !(seconds > 0))
        return false;
    double periods = node->scene->loop ? seconds / scene_period(node->scene) : 0.5;
    return isfinite(node->effect->duration) || fabs(periods - round(periods)) > 1e-6 * periods;
}

// As a looping scene repeats an emitter's first period of births.
static void add_repeats(const Listing *listing, Copy copy) {
    double period = listing->node->holder->period;
    double leads = listing->node->leads;
    Interval births = {-leads, period * copy.time_scale - leads};
    double shows =
        fmin(listing->node->lasts, births.closes + listing->node->fades) / copy.time_scale;
    double first = fmin(floor((listing->window.opens - copy.start - shows) / period) + 1, 0);
    double last =
        fmax(floor((listing->window.closes - copy.start + leads / copy.time_scale) / period), 0);
    for (int64_t number = (int64_t)fmax(first, -MOST_LISTED);
         number <= (int64_t)fmin(last, MOST_LISTED) && has_room(listing->copies); number++) {
        Copy repeat = copy;
        repeat.start += (double)number * period;
        repeat.id += (uint32_t)number;
        repeat.is_repeat |= number != 0;
        add_copy(listing, repeat, births);
    }
}

static void list_standing(const Listing *listing) {
    const Effect *effect = listing->node->effect;
    uint32_t key = hash_element(listing->holder->take.seed, effect->name);
    for (int place = 0; place < MAX(effect->place_count, 1); place++)
        for (int i = 0; i < effect->copies && has_room(listing->copies); i++) {
            Copy copy = new_copy(listing, hash_child(hash_child(key, (uint32_t)place), (uint32_t)i),
                                 i, place + i == 0);
            copy.place = effect->place_count ? &effect->places[place] : NULL;
            if (needs_repeats(&copy))
                add_repeats(listing, copy);
            else
                add_copy(listing, copy, (Interval){-INFINITY, INFINITY});
        }
}

static void list_within(const Listing *listing);

// A flash is one event, however many strokes it has.
static void find_impacts(Lightning *lightning, const Copy *copy, const Bolt *bolt, Interval window,
                         GArray *events) {
    g_autoptr(GArray) strokes = g_array_new(false, false, sizeof(Stroke));
    lightning_enter(lightning, copy);
    lightning_strokes(lightning, bolt, window.opens, window.closes, strokes);
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        CopyEvent event = {stroke->time, stroke->impact, stroke->key};
        if (stroke->strength == 1 && !stroke->lands_nowhere)
            g_array_append_val(events, event);
    }
}

// From the copy in which an event happens to the holder of what it sets off.
static CopyEvent in_holder(const Listing *listing, const Copy *copy, CopyEvent event) {
    const Emitter *parent = listing->node->effect->parent;
    Carrying carrying = parent ? carrying_of(copy->node, parent) : (Carrying){.is_attached = true};
    if (copy == listing->holder && !carrying.drifts)
        return event;
    Instant then = copy_instant_of(copy, event.time, NULL);
    Instant now = copy_instant(copy, listing->copies->time);
    Placement placement =
        placement_relative(copy_placement(copy, &now, &then, carrying.is_attached),
                           copy_placement_at(listing->holder, &then));
    return (CopyEvent){then.at[listing->holder->node->depth],
                       placement_apply(placement, event.place), event.key};
}

// Goes down the effect's `parent_path` from `copy`, which is `step` effects along it.
static void find_events(const Listing *listing, const Copy *copy, int step, Interval window,
                        GArray *events) {
    const Effect *effect = listing->node->effect;
    Copies *copies = listing->copies;
    if (step < effect->parent_depth) {
        g_autoptr(GPtrArray) inner = g_ptr_array_new();
        const EffectNode *node = copy->node;
        list_within(&(Listing){copies,
                               node->inner[effect->parent_path[step] - node->scene->effects], copy,
                               window, inner});
        for (guint i = 0; i < inner->len; i++)
            find_events(listing, inner->pdata[i], step + 1, ((Copy *)inner->pdata[i])->window,
                        events);
        return;
    }
    // Nothing is older than a scene may be long.
    window.opens = fmax(window.opens, -MOST_SECONDS);
    window.closes = fmin(window.closes, 2.0 * MOST_SECONDS);
    guint first = events->len;
    if (effect->parent_bolt)
        find_impacts(copies->lightning, copy, effect->parent_bolt, window, events);
    else if (copies->find_events)
        copies->find_events(copies->context, copy, effect, window, events);
    for (guint i = first; i < events->len; i++)
        g_array_index(events, CopyEvent, i) =
            in_holder(listing, copy, g_array_index(events, CopyEvent, i));
}

// Between what times the events lie whose copies the window may see.
static Interval event_window(const Listing *listing) {
    const EffectNode *node = listing->node;
    vec3s starts[2];
    vec3s scales[2];
    value_bounds(&node->effect->start, &starts[0], &starts[1]);
    value_bounds(&node->effect->clock.scale, &scales[0], &scales[1]);
    bool is_steady = !node->effect_clock.keys && scales[0].x > 0;
    double shows = is_steady ? node->lasts / scales[0].x : INFINITY;
    // In a loop, what never ends is set off once in each period, and gives way to the next.
    double period = node->holder->period;
    if (period > 0)
        shows = fmin(shows, period + (is_steady ? node->fades / scales[0].x : 0));
    return (Interval){listing->window.opens - starts[1].x - shows,
                      listing->window.closes - starts[0].x};
}

static void list_at_events(const Listing *listing) {
    const Effect *effect = listing->node->effect;
    double period = listing->node->holder->period;
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(CopyEvent));
    find_events(listing, listing->holder, 0, event_window(listing), events);
    uint32_t key = hash_element(listing->holder->take.seed, effect->name);
    double now = copy_time(listing->holder, listing->copies->time);
    for (guint number = 0; number < events->len; number++)
        for (int i = 0; i < effect->copies && has_room(listing->copies); i++) {
            const CopyEvent *event = &g_array_index(events, CopyEvent, number);
            Copy copy =
                new_copy(listing, hash_child(hash_child(key, event->key), (uint32_t)i), i, false);
            copy.start += event->time;
            copy.offset = glms_vec3_add(copy.offset, event->place);
            copy.is_repeat |= period > 0 && event->time < 0;
            double last = period > 0 && copy.time_scale > 0 ? period * copy.time_scale : INFINITY;
            // What a scene has under way at its time 0 is there from the event on.
            bool has_begun = own_time(&copy, now) >= -TIE_SECONDS;
            double first = has_begun && !effect->scene->loop ? -INFINITY : 0;
            add_copy(listing, copy, (Interval){first, last});
        }
}

static void list_within(const Listing *listing) {
    (listing->node->effect->trigger == TRIGGER_NONE ? list_standing : list_at_events)(listing);
}

bool copies_list(Copies *copies, double frame_time) {
    const EffectNode *root = copies->tree->pdata[0];
    copies->time = frame_time;
    g_ptr_array_set_size(copies->all, 0);
    for (guint i = 0; i < copies->tree->len; i++)
        g_ptr_array_set_size(copies->shown[i], 0);

    // A strike is seen for the whole time between frames.
    double reach = scene_frame_seconds(root->scene) * fmax(root->scene->shutter, 1) / 2;
    Copy outermost = {root, .take = take_of_scene(root->scene), .time_scale = 1};
    outermost.window =
        elements_range(&outermost, (Interval){frame_time - reach, frame_time + reach});
    g_ptr_array_add(copies->all, g_memdup2(&outermost, sizeof outermost));
    g_ptr_array_add(copies->shown[0], copies->all->pdata[0]);
    for (guint i = 1; i < copies->tree->len; i++) {
        const EffectNode *node = copies->tree->pdata[i];
        const GPtrArray *holders = copies_of(copies, node->holder);
        for (guint number = 0; number < holders->len; number++) {
            const Copy *holder = holders->pdata[number];
            list_within(&(Listing){copies, node, holder, holder->window, copies->shown[i]});
        }
    }
    return has_room(copies);
}
