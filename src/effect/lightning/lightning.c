#include "effect/lightning/lightning.h"

#include <string.h>

#include "effect/lightning/bolt_crawl.h"
#include "effect/lightning/bolt_set.h"
#include "effect/lightning/bolt_types.h"

// About 36 MB, and 88 for arcs. Past it the kept channels are dropped, and grown again when they
// are needed.
enum { MOST_KEPT_NODES = 1000000 };
// Of a discharge that moves, and of all of a bolt's nodes. Fewer copies only blur it more softly.
enum { MOST_COPIES = 16, MOST_COPIED_NODES = 200000 };

typedef struct {
    const Bolt *bolt;
    int64_t id;
    uint32_t key;
    BoltSite site; // zero unless it meets the set
} ChannelName;

struct Lightning {
    Scene scene; // with the take's seed
    Interval births;
    BoltSet *set;         // NULL if no holdout is solid
    GHashTable *channels; // from ChannelName to Channel
    size_t kept_nodes;
    GArray *discharges, *points, *glow, *drifts, *ends, *knots; // scratch space

    // The stroke that `pose` is of, as its channel is asked for point after point.
    Discharge posed;
    Pose pose;

    // Likewise for an arc on a path.
    const Bolt *writer;
    Written written;
    Writing writing;
};

static guint name_hash(gconstpointer pointer) {
    const ChannelName *name = pointer;
    return g_direct_hash(name->bolt) + name->key;
}

static bool sites_equal(const BoltSite *a, const BoltSite *b) {
    return a->frame_time == b->frame_time && a->placement.scale == b->placement.scale &&
           glms_vec3_eqv(a->placement.position, b->placement.position) &&
           glm_vec4_eqv((float *)a->placement.turn.raw, (float *)b->placement.turn.raw);
}

static gboolean names_equal(gconstpointer first, gconstpointer second) {
    const ChannelName *a = first;
    const ChannelName *b = second;
    return a->bolt == b->bolt && a->id == b->id && a->key == b->key &&
           sites_equal(&a->site, &b->site);
}

static void enter_take(Lightning *lightning, const Take *take) {
    lightning->scene = *take->scene;
    lightning->scene.seed = take->seed;
    lightning->births = take->births;
    lightning->posed.bolt = lightning->writer = NULL;
}

void lightning_enter(Lightning *lightning, const Copy *copy) {
    enter_take(lightning, &copy->take);
    if (lightning->set)
        bolt_set_enter(lightning->set, copy);
}

void lightning_begin_frame(Lightning *lightning) {
    if (lightning->set)
        bolt_set_forget(lightning->set);
}

Lightning *lightning_new(const Scene *scene) {
    Lightning *lightning = g_new0(Lightning, 1);
    Take take = take_of_scene(scene);
    enter_take(lightning, &take);
    lightning->set = scene_has_solid(scene) ? bolt_set_new(scene) : NULL;
    lightning->channels =
        g_hash_table_new_full(name_hash, names_equal, g_free, (GDestroyNotify)channel_free);
    lightning->discharges = g_array_new(false, false, sizeof(Discharge));
    lightning->points = g_array_new(false, false, sizeof(vec3s));
    lightning->drifts = g_array_new(false, false, sizeof(vec3s));
    lightning->ends = g_array_new(false, false, sizeof(vec3s));
    lightning->knots = g_array_new(false, false, sizeof(Knot));
    lightning->glow = g_array_new(false, false, sizeof(float));
    return lightning;
}

void lightning_free(Lightning *lightning) {
    if (!lightning)
        return;
    g_hash_table_unref(lightning->channels);
    g_array_unref(lightning->discharges);
    g_array_unref(lightning->points);
    g_array_unref(lightning->glow);
    g_array_unref(lightning->drifts);
    g_array_unref(lightning->ends);
    g_array_unref(lightning->knots);
    writing_clear(&lightning->writing);
    g_clear_pointer(&lightning->set, bolt_set_free);
    g_free(lightning);
}

static const Channel *channel_of(Lightning *lightning, const Discharge *discharge) {
    const Bolt *bolt = discharge->bolt;
    ChannelName name = {bolt, discharge->id, .key = discharge->key};
    if (discharge->set)
        name.site = bolt_site(discharge);
    Channel *channel = g_hash_table_lookup(lightning->channels, &name);
    if (channel)
        return channel;
    if (lightning->kept_nodes > MOST_KEPT_NODES) {
        g_hash_table_remove_all(lightning->channels);
        lightning->kept_nodes = 0;
    }
    channel = bolt->type == BOLT_RIBBON          ? channel_grow_ribbon(discharge)
              : bolt->growth == GROWTH_BREAKDOWN ? channel_grow_breakdown(discharge)
                                                 : channel_grow_fractal(discharge);
    if (bolt->type == BOLT_ARC)
        arc_prepare(channel);
    lightning->kept_nodes += channel->nodes->len;
    g_hash_table_insert(lightning->channels, g_memdup2(&name, sizeof name), channel);
    return channel;
}

// Valid until the next call.
static Pose *pose_at(Lightning *lightning, const Discharge *discharge, double time) {
    const Channel *channel = channel_of(lightning, discharge);
    lightning->posed = *discharge;
    Pose *pose = &lightning->pose;
    *pose = (Pose){.discharge = &lightning->posed,
                   .channel = channel,
                   .time = time,
                   .points = (void *)g_array_set_size(lightning->points, channel->nodes->len)->data,
                   .glow = (void *)g_array_set_size(lightning->glow, channel->nodes->len)->data};
    discharge_ends(discharge, channel->target, time, pose->ends);
    channel_place(channel, pose->ends, pose->points);
    if (discharge->bolt->type == BOLT_ARC)
        arc_bend(pose);
    if (discharge->bolt->type == BOLT_RIBBON)
        ribbon_bend(pose);
    return pose;
}

static const GArray *alive_between(Lightning *lightning, const Bolt *bolt, double from, double to) {
    GArray *alive = g_array_set_size(lightning->discharges, 0);
    Interval births = lightning->births;
    discharges_between(&lightning->scene, bolt, fmax(from, births.opens), to, alive);
    guint kept = 0;
    for (guint i = 0; i < alive->len; i++) {
        Discharge discharge = g_array_index(alive, Discharge, i);
        discharge.set = bolt_meets_set(bolt) ? lightning->set : NULL;
        // An arc is cut off, where a flash that has begun plays out.
        if (bolt->type == BOLT_ARC) {
            discharge.birth = fmax(discharge.birth, births.opens);
            discharge.death = fmin(discharge.death, births.closes);
        }
        if (discharge.birth >= births.opens && discharge.birth < births.closes)
            g_array_index(alive, Discharge, kept++) = discharge;
    }
    return g_array_set_size(alive, kept);
}

// Frame times and slot times are rounded differently; this keeps a tie on the side it belongs.
static const double TIE_SECONDS = 1e-9;
// Where time stands still, a strike shows its light of this long.
static const double FROZEN_SECONDS = 1e-6;

// How a frame sees one discharge.
typedef struct {
    float moments[2]; // of the shutter
    double times[2];  // of the poses at those moments
    float exposure;
    double middle, seconds; // of the time between frames
} Sighting;

// A strike gives each frame its light of the whole time between frames, so that none is lost. An
// arc or ribbon that could fall between two frames does too, and is seen at its middle.
static Sighting sight(const Shutter *shutter, const Discharge *discharge) {
    const Bolt *bolt = discharge->bolt;
    double time = shutter_time(shutter);
    double now = time + TIE_SECONDS;
    Interval frame = shutter_frame_interval(shutter);
    double seconds = fmax(frame.closes - frame.opens, FROZEN_SECONDS);
    Interval open = shutter_interval(shutter);
    Sighting seen = {{0, 1},
                     {time + open.opens, time + open.closes},
                     1,
                     time + (frame.opens + frame.closes) / 2,
                     seconds};
    if (bolt->type == BOLT_STRIKE)
        return seen;
    if (bolt->duration < seconds) {
        double middle = seen.times[0] = seen.times[1] = (discharge->birth + discharge->death) / 2;
        bool nearest = middle >= now + frame.opens && middle < now + frame.closes;
        seen.exposure = nearest ? (float)((discharge->death - discharge->birth) / seconds) : 0;
        return seen;
    }
    if (open.closes == open.opens) {
        seen.exposure = now + open.opens >= discharge->birth && now + open.opens < discharge->death;
        return seen;
    }
    double zero = shutter->copy ? copy_time(shutter->copy, 0) : 0;
    Interval from_zero = shutter_interval_from_zero(shutter);
    if (!shutter->scene->loop && discharge->birth == zero && from_zero.closes != from_zero.opens)
        open = from_zero;
    Interval seen_time = interval_in_order(open);
    for (int end = 0; end < 2; end++) {
        double after =
            (end == (open.closes > open.opens) ? discharge->death : discharge->birth) - time;
        after = fmin(fmax(after, seen_time.opens), seen_time.closes);
        seen.times[end] = time + after;
        seen.moments[end] = (float)((after - open.opens) / (open.closes - open.opens));
    }
    seen.exposure = seen.moments[1] - seen.moments[0];
    return seen;
}

// Leaves where the nodes are at a time in `ends`.
static void begin_drifts(Lightning *lightning, const Discharge *discharge, double time) {
    const Pose *pose = pose_at(lightning, discharge, time);
    g_array_append_vals(g_array_set_size(lightning->ends, 0), pose->points,
                        pose->channel->nodes->len);
}

// Moves `ends` on to a later time, and fills in how far each node has come.
static void advance_drifts(Lightning *lightning, const Discharge *discharge, double time) {
    const Pose *pose =
        lightning->pose.time == time ? &lightning->pose : pose_at(lightning, discharge, time);
    vec3s *ends = (void *)lightning->ends->data;
    vec3s *drifts = (void *)g_array_set_size(lightning->drifts, lightning->ends->len)->data;
    for (guint i = 0; i < lightning->ends->len; i++) {
        drifts[i] = glms_vec3_sub(pose->points[i], ends[i]);
        ends[i] = pose->points[i];
    }
}

// Enough that each is smeared over only a few pixels, going by `ends` and `drifts`. `nodes` is how
// many the whole bolt has.
static int copies_for(const Lightning *lightning, const Shutter *shutter, const Sighting *seen,
                      float nodes) {
    const Scene *scene = shutter->scene;
    if (scene->shutter == 0)
        return 1;
    View views[] = {shutter_view_within(shutter, seen->moments[0]),
                    shutter_view_within(shutter, seen->moments[1])};
    float smear = 0;
    for (guint i = 0; i < lightning->ends->len; i++) {
        vec3s last = g_array_index(lightning->ends, vec3s, i);
        vec3s first = glms_vec3_sub(last, g_array_index(lightning->drifts, vec3s, i));
        vec3s eyes[] = {view_to_eye(&views[0], first), view_to_eye(&views[1], last)};
        if (view_shows(&views[0], scene, eyes[0]) || view_shows(&views[1], scene, eyes[1]))
            smear = fmaxf(smear, glms_vec2_distance(view_to_pixel(&views[0], eyes[0]),
                                                    view_to_pixel(&views[1], eyes[1])));
    }
    float each = fmaxf(3, 0.005F * (float)scene->size[1]);
    float affordable = (float)MOST_COPIED_NODES / nodes;
    return (int)fmaxf(fminf(ceilf(smear / each), fminf(affordable, MOST_COPIES)), 1);
}

// Gives the pen one copy's part of the shutter, and fills in the times at that part's ends.
static void begin_copy(Pen *pen, const Sighting *seen, int copy, double times[2]) {
    for (int end = 0; end < 2; end++) {
        float share = (float)(copy + end) / (float)pen->copies;
        pen->moments[end] = glm_lerp(seen->moments[0], seen->moments[1], share);
        times[end] = seen->times[0] + (seen->times[1] - seen->times[0]) * share;
    }
    pen->throws_light = copy == pen->copies / 2;
}

static void draw_discharge(Lightning *lightning, Pen pen, const Shutter *shutter,
                           const Discharge *discharge) {
    Sighting seen = sight(shutter, discharge);
    if (!(seen.exposure > 1e-6F))
        return;
    begin_drifts(lightning, discharge, seen.times[0]);
    advance_drifts(lightning, discharge, seen.times[1]);
    pen.copies = copies_for(lightning, shutter, &seen,
                            (float)discharge->bolt->strands * (float)lightning->ends->len);
    pen.drifts = (const void *)lightning->drifts->data;
    if (pen.copies > 1)
        begin_drifts(lightning, discharge, seen.times[0]);
    for (int copy = 0; copy < pen.copies; copy++) {
        double times[2];
        begin_copy(&pen, &seen, copy, times);
        if (pen.copies > 1)
            advance_drifts(lightning, discharge, times[1]);
        double middle = (times[0] + times[1]) / 2;
        Pose *pose = lightning->pose.time == middle && pen.copies == 1
                         ? &lightning->pose
                         : pose_at(lightning, discharge, middle);
        if (discharge->bolt->type == BOLT_STRIKE) {
            pose->time = seen.middle;
            strike_draw(&pen, pose, seen.seconds);
            pose->time = middle;
        } else {
            (discharge->bolt->type == BOLT_ARC ? arc_draw : ribbon_draw)(&pen, pose, seen.exposure);
        }
    }
    // The pose no longer stands for its time.
    lightning->posed.bolt = NULL;
}

// Its threads snap and do not glide, so all copies have one shape. They blur it with the camera
// and with the effect that it is in.
static void draw_crawl(Lightning *lightning, Pen pen, const Shutter *shutter,
                       const Discharge *discharge) {
    enum { MOST_PROBES = 500 };
    Sighting seen = sight(shutter, discharge);
    if (!(seen.exposure > 1e-6F))
        return;
    const GArray *knots = lightning->knots;
    crawl_lay(discharge, seen.times, lightning->knots);
    g_array_set_size(lightning->ends, 0);
    g_array_set_size(lightning->drifts, 0);
    for (guint i = 0; i < knots->len; i += knots->len / MOST_PROBES + 1) {
        g_array_append_val(lightning->ends, g_array_index(knots, Knot, i).position);
        g_array_append_vals(lightning->drifts, &(vec3s){0}, 1);
    }
    pen.copies = copies_for(lightning, shutter, &seen, (float)knots->len + 1);
    double time = (seen.times[0] + seen.times[1]) / 2;
    for (int copy = 0; copy < pen.copies; copy++) {
        begin_copy(&pen, &seen, copy, (double[2]){0});
        pen_draw_threads(&pen, discharge, time, knots, seen.exposure);
        crawl_add_lights(&pen, discharge, time, seen.exposure);
    }
}

// Discharges that follow each other without a break are drawn as one, with the random values of
// that which burns at the frame's time.
static void draw_crawls(Lightning *lightning, Pen pen, const Shutter *shutter,
                        const GArray *alive) {
    const Discharge *all = (const void *)alive->data;
    for (guint first = 0, next = 1; first < alive->len; first = next++) {
        Discharge whole = all[first];
        for (; next < alive->len && all[next].birth - all[next - 1].death < TIE_SECONDS; next++)
            if (all[next].birth <= shutter_time(shutter) + TIE_SECONDS)
                whole = all[next];
        whole.birth = all[first].birth;
        whole.death = all[next - 1].death;
        draw_crawl(lightning, pen, shutter, &whole);
    }
}

void lightning_draw(Lightning *lightning, const Bolt *bolt, const Shutter *shutter,
                    GArray *segments, GArray *lights) {
    double time = shutter_time(shutter);
    Interval frame = shutter_frame_interval(shutter);
    Interval open =
        bolt->type == BOLT_STRIKE ? frame : interval_in_order(shutter_interval(shutter));
    const GArray *alive =
        alive_between(lightning, bolt, time + fmin(frame.opens, open.opens) - 2 * TIE_SECONDS,
                      time + fmax(frame.closes, open.closes) + 2 * TIE_SECONDS);
    if (alive->len == 0)
        return;
    Pen pen = pen_at(shutter->scene, shutter_view_within(shutter, 0.5), segments, lights);
    if (bolt->along)
        draw_crawls(lightning, pen, shutter, alive);
    for (guint i = 0; i < alive->len && !bolt->along; i++)
        draw_discharge(lightning, pen, shutter, &g_array_index(alive, Discharge, i));
}

static int by_time(const void *first, const void *second) {
    const Stroke *a = first;
    const Stroke *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static vec3s impact_of(Lightning *lightning, const Discharge *discharge, double time) {
    // Growing a channel only to find its end is worth it where that end is in doubt.
    if (discharge->bolt->target_count + discharge->bolt->obstacle_count > 0 ||
        discharge->bolt->avoid)
        return pose_trunk_point(pose_at(lightning, discharge, time), 1);
    vec3s ends[2];
    discharge_ends(discharge, 0, time, ends);
    return ends[1];
}

void lightning_strokes(Lightning *lightning, const Bolt *bolt, double from, double to,
                       GArray *strokes) {
    guint first = strokes->len;
    const GArray *alive = alive_between(lightning, bolt, from, to);
    for (guint i = 0; i < alive->len; i++) {
        const Discharge *discharge = &g_array_index(alive, Discharge, i);
        Stroke own[MOST_STROKES] = {{.time = discharge->birth,
                                     .strength = 1,
                                     .key = discharge->key,
                                     .flash = discharge->id}};
        int count = bolt->type == BOLT_STRIKE ? strike_strokes(discharge, own) : 1;
        for (Stroke *stroke = own; stroke < own + count; stroke++) {
            if (stroke->time < from || stroke->time >= to)
                continue;
            if (!bolt->along)
                stroke->impact = impact_of(lightning, discharge, stroke->time);
            else if (!crawl_land(discharge, stroke))
                continue;
            stroke->color = discharge_value(discharge, &bolt->color, DRAW_COLOR, stroke->time);
            g_array_append_val(strokes, *stroke);
        }
    }
    if (strokes->len > first)
        qsort(&g_array_index(strokes, Stroke, first), strokes->len - first, sizeof(Stroke),
              by_time);
}

vec3s lightning_channel_point(Lightning *lightning, const Bolt *bolt, const Stroke *stroke,
                              float share) {
    if (bolt->along) {
        Written written =
            crawl_written(&(Discharge){.scene = &lightning->scene, .bolt = bolt}, stroke->time);
        if (lightning->writer != bolt || lightning->written.tail != written.tail ||
            lightning->written.head != written.head) {
            writing_clear(&lightning->writing);
            lightning->writing = writing_new(bolt, written);
            lightning->writer = bolt;
            lightning->written = written;
        }
        return writing_point(&lightning->writing, bolt->along, share);
    }
    const Discharge *posed = &lightning->posed;
    if (posed->bolt != bolt || posed->id != stroke->flash || lightning->pose.time != stroke->time ||
        (bolt->type != BOLT_STRIKE && posed->birth != stroke->time)) {
        Discharge discharge = discharge_with_id(&lightning->scene, bolt, stroke->flash);
        // Only a strike's shape is the same at every age; the others' stroke is their birth.
        discharge.birth = stroke->time;
        discharge.set = bolt_meets_set(bolt) ? lightning->set : NULL;
        pose_at(lightning, &discharge, stroke->time);
    }
    return pose_trunk_point(&lightning->pose, share);
}
