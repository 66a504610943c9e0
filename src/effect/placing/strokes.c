#include "effect/placing/strokes.h"

static Stroke in_outermost(const Copies *copies, const Copy *copy, Stroke stroke) {
    const EffectNode *root = copies->tree->pdata[0];
    Instant now = copy_instant(copy, copies->time);
    Instant then = copy_instant_of(copy, stroke.time, &now);
    stroke.time =
        timeline_back(&root->scene_clock, node_time_scale(root), then.at[0], copies->time);
    stroke.impact = placement_apply(copy_placement_at(copy, &then), stroke.impact);
    return stroke;
}

void strokes_of_frame(Copies *copies, double time,
                      void (*report)(const char *name, const Stroke *stroke, void *context),
                      void *context) {
    double seconds = scene_frame_seconds(((const EffectNode *)copies->tree->pdata[0])->scene);
    double steps = round(time / seconds);
    g_autoptr(GArray) strokes = g_array_new(false, false, sizeof(Stroke));
    copies_list(copies, time);
    for (guint number = 0; number < copies->tree->len; number++) {
        const EffectNode *node = copies->tree->pdata[number];
        const GPtrArray *shown = copies_of(copies, node);
        for (guint i = 0; i < shown->len * (guint)node->scene->bolt_count; i++) {
            const Copy *copy = shown->pdata[i % shown->len];
            const Bolt *bolt = &node->scene->bolts[i / shown->len];
            Interval own = interval_in_order((Interval){copy_time(copy, (steps - 0.5) * seconds),
                                                        copy_time(copy, (steps + 0.5) * seconds)});
            g_autofree char *name = g_strconcat(node->prefix, bolt->name, NULL);
            lightning_enter(copies->lightning, copy);
            lightning_strokes(copies->lightning, bolt, own.opens, own.closes,
                              g_array_set_size(strokes, 0));
            for (guint j = 0; j < strokes->len; j++) {
                Stroke stroke = in_outermost(copies, copy, g_array_index(strokes, Stroke, j));
                report(name, &stroke, context);
            }
        }
    }
}
