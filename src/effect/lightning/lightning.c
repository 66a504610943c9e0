#include "effect/lightning/lightning.h"

#include "effect/lightning/bolt_types.h"

// About 36 MB. Past it the kept channels are dropped, and grown again when they are needed.
enum { MOST_KEPT_NODES = 1000000 };

typedef struct {
    const Bolt *bolt;
    int64_t id;
} ChannelName;

struct Lightning {
    const Scene *scene;
    GHashTable *channels; // from ChannelName to Channel
    size_t kept_nodes;
    GArray *discharges, *points, *glow; // scratch space

    // The stroke that `pose` is of, as its channel is asked for point after point.
    Discharge posed;
    Pose pose;
};

static guint name_hash(gconstpointer pointer) {
    const ChannelName *name = pointer;
    return g_direct_hash(name->bolt) * 31 + g_int64_hash(&name->id);
}

static gboolean names_equal(gconstpointer first, gconstpointer second) {
    const ChannelName *a = first;
    const ChannelName *b = second;
    return a->bolt == b->bolt && a->id == b->id;
}

Lightning *lightning_new(const Scene *scene) {
    Lightning *lightning = g_new0(Lightning, 1);
    lightning->scene = scene;
    lightning->channels =
        g_hash_table_new_full(name_hash, names_equal, g_free, (GDestroyNotify)channel_free);
    lightning->discharges = g_array_new(false, false, sizeof(Discharge));
    lightning->points = g_array_new(false, false, sizeof(vec3s));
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
    g_free(lightning);
}

static const Channel *channel_of(Lightning *lightning, const Discharge *discharge) {
    const Bolt *bolt = discharge->bolt;
    ChannelName name = {bolt, discharge->id};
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
    g_array_set_size(lightning->discharges, 0);
    discharges_between(lightning->scene, bolt, from, to, lightning->discharges);
    return lightning->discharges;
}

// Frame times and slot times are rounded differently; this keeps a tie on the side it belongs.
static const double TIE_SECONDS = 1e-9;

// Arcs and ribbons are seen at the frame's instant. One that could fall between two frames is
// seen at its middle instead, in the nearest frame, with the light that it has to give.
static void draw_instant(Lightning *lightning, const Pen *pen, const Discharge *discharge,
                         double time, double seconds) {
    const Bolt *bolt = discharge->bolt;
    double now = time + TIE_SECONDS;
    float exposure = 1;
    if (bolt->duration < seconds) {
        time = (discharge->birth + discharge->death) / 2;
        exposure = (float)((discharge->death - discharge->birth) / seconds);
        if (time < now - seconds / 2 || time >= now + seconds / 2)
            return;
    } else if (now < discharge->birth || now >= discharge->death) {
        return;
    }
    (bolt->type == BOLT_ARC ? arc_draw : ribbon_draw)(pen, pose_at(lightning, discharge, time),
                                                      exposure);
}

void lightning_draw(Lightning *lightning, const Bolt *bolt, double time, GArray *segments,
                    GArray *lights) {
    double seconds = scene_frame_seconds(lightning->scene);
    double reach = seconds / 2 + 2 * TIE_SECONDS;
    const GArray *alive = alive_between(lightning, bolt, time - reach, time + reach);
    if (alive->len == 0)
        return;
    Pen pen = pen_at(lightning->scene, time, segments, lights);
    for (guint i = 0; i < alive->len; i++) {
        const Discharge *discharge = &g_array_index(alive, Discharge, i);
        if (bolt->type == BOLT_STRIKE)
            strike_draw(&pen, pose_at(lightning, discharge, time), seconds);
        else
            draw_instant(lightning, &pen, discharge, time, seconds);
    }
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
    if (discharge->bolt->target_count + discharge->bolt->obstacle_count > 0)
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
            stroke->impact = impact_of(lightning, discharge, stroke->time);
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
    const Discharge *posed = &lightning->posed;
    if (posed->bolt != bolt || posed->id != stroke->flash || lightning->pose.time != stroke->time ||
        (bolt->type != BOLT_STRIKE && posed->birth != stroke->time)) {
        Discharge discharge = discharge_with_id(lightning->scene, bolt, stroke->flash);
        // Only a strike's shape is the same at every age; the others' stroke is their birth.
        discharge.birth = stroke->time;
        pose_at(lightning, &discharge, stroke->time);
    }
    return pose_trunk_point(&lightning->pose, share);
}
