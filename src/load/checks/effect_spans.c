#include "load/checks/effect_spans.h"

#include "load/binding/block.h"

typedef struct {
    char *first;       // the full name of an emitter whose particles live forever
    GString *removals; // the entries of a `set` that leaves them all out
} Everlasting;

// `name` and `path` lead to the scene. Returns whether it holds nothing else.
static bool find_everlasting(const Scene *scene, const char *name, const char *path,
                             Everlasting *found) {
    bool is_all = scene->bolt_count == 0 && scene->gas_count == 0;
    for (int i = 0; i < scene->emitter_count; i++) {
        const Emitter *emitter = &scene->emitters[i];
        if (!emitter_lives_forever(emitter)) {
            is_all = false;
            continue;
        }
        if (!found->first)
            found->first = g_strconcat(name, ".", emitter->name, NULL);
        g_string_append_printf(found->removals, ", %semitters.%s: null", path, emitter->name);
    }
    for (int i = 0; i < scene->effect_count; i++) {
        const Effect *effect = &scene->effects[i];
        g_autofree char *inner_name = g_strconcat(name, ".", effect->name, NULL);
        g_autofree char *inner_path = g_strconcat(path, "effects.", effect->name, ".", NULL);
        size_t before = found->removals->len;
        if (!find_everlasting(effect->scene, inner_name, inner_path, found))
            is_all = false;
        else if (found->removals->len > before)
            g_string_append_printf(g_string_truncate(found->removals, before),
                                   ", %seffects.%s: null", path, effect->name);
    }
    return is_all;
}

bool report_endless_copies(Block *block, const char *name) {
    const Effect *effect = block->object;
    g_autoptr(GString) removals = g_string_new(NULL);
    Everlasting found = {.removals = removals};
    find_everlasting(effect->scene, name, "", &found);
    g_autofree char *everlasting = found.first;
    bool needs_duration = isinf(effect->duration) && isinf(scene_last_birth(effect->scene));
    g_autofree char *remedy =
        everlasting
            ? g_strdup_printf("'%s' lives `forever`, so add `set: {%.300s}`%s", everlasting,
                              removals->str + 2, needs_duration ? " and a `duration`" : "")
            : g_strdup(isinf(effect->duration) ? "give it a `duration` and a time that runs on"
                                               : "give it a time that runs on");
    return block_error(block, "parent",
                       "the copies of '%s' never end, and a loop has always been making more; %s, "
                       "or let its parent's scene not loop",
                       name, remedy);
}

static double greatest(const Value *number) {
    vec3s bounds[2];
    value_bounds(number, &bounds[0], &bounds[1]);
    return bounds[1].x;
}

void warn_if_unseen(Block *block, const Reach *shot, const Reach *inside) {
    const Effect *effect = block->object;
    Span span = reach_effect_span(shot, effect);
    // A loop or a parent brings an effect round again.
    if (shot->scene->loop || effect->parent_name || span.begin > span.end)
        return;
    bool is_keyed = effect->clock.keys.form == VALUE_KEYS;
    bool has_frames = shot->to - shot->from > shot->frame;
    Span own = scene_span_once(effect->scene);
    const char *name = effect->name;
    // What is under way at the effect's time 0 still shows for a moment.
    double moment = fmax(shot->frame, (shot->to - shot->from) / 10);
    if (!is_keyed && has_frames && greatest(&effect->clock.scale) < 0 &&
        greatest(&effect->start) <= shot->from && span.end < shot->from + moment)
        block_warn(block, "time_scale",
                   "'%s' runs backwards and reaches its beginning at `start`, so it is over as the "
                   "shot begins; try `start: %.3g`",
                   name, fmin(shot->from + span.end - span.begin, shot->to));
    else if (!is_keyed && (span.begin > shot->to || (has_frames && span.begin == shot->to)))
        block_warn(block, "start",
                   "'%s' shows in no frame: it begins at %g seconds, and the shot ends at %g; give "
                   "it an earlier `start`, or the scene a longer `duration`",
                   name, span.begin, shot->to);
    else if (!is_keyed && span.end < shot->from)
        block_warn(block, "start",
                   "'%s' shows in no frame: it is over at %g seconds, and the shot begins at %g; "
                   "give it a later `start`",
                   name, span.end, shot->from);
    else if (!effect->scene->loop && (inside->to < own.begin || inside->from > own.end))
        block_warn(block, is_keyed ? "time" : "time_scale",
                   "'%s' shows in no frame: its time stays between %g and %g seconds, and it shows "
                   "from %g to %g; change its `time` or `start`",
                   name, inside->from, inside->to, own.begin, own.end);
}

static void warn_if_late(Block *block, const Reach *shot, const char *name, double start) {
    const Scene *scene = shot->scene;
    if (!block || !block_get(block, "start") || start <= shot->to)
        return;
    double frames_in = start - scene->first_frame;
    g_autofree char *advice =
        frames_in == floor(frames_in) && frames_in >= 0 && frames_in < scene_frame_count(scene)
            ? g_strdup_printf("`start` is in seconds, and frame %.0f is at %g", start,
                              frames_in * scene_frame_seconds(scene))
            : g_strdup("give it an earlier `start`, or the scene a longer `duration`");
    block_warn(block, "start", "'%s' begins at %g seconds, and the shot ends at %g; %s", name,
               start, shot->to, advice);
}

void warn_of_late_starts(Loader *loader, const Reach *shot) {
    const Scene *scene = shot->scene;
    if (scene->loop)
        return;
    for (int i = 0; i < scene->emitter_count; i++) {
        const Emitter *emitter = &scene->emitters[i];
        if (emitter->trigger == TRIGGER_NONE)
            warn_if_late(loader_block(loader, emitter), shot, emitter->name, emitter->start);
    }
    for (int i = 0; i < scene->bolt_count; i++) {
        const Bolt *bolt = &scene->bolts[i];
        warn_if_late(loader_block(loader, bolt), shot, bolt->name, bolt->start);
    }
    for (int i = 0; i < scene->gas_count; i++) {
        const Gas *gas = &scene->gases[i];
        warn_if_late(loader_block(loader, gas), shot, gas->name, gas->start);
        for (int k = 0; k < gas->source_count; k++) {
            const GasSource *source = &gas->sources[k];
            warn_if_late(loader_block(loader, source), shot, source->name, source->start);
        }
    }
}
