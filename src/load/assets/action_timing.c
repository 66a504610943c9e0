#include "load/assets/action_timing.h"

#include "load/assets/camera_timing.h"

enum { MOST_COMPARED_POSES = 1 << 20 };

// The saved pose is found on a frame if every other is this many times further from it.
static const double CLEAR_LEAD = 5;

static double distance_from_saved(const GArray *moved, double time) {
    double sum = 0;
    for (guint i = 0; i < moved->len; i++) {
        const MovedNode *one = &g_array_index(moved, MovedNode, i);
        mat4s place = joint_at(&one->node->joint, time);
        for (int column = 0; column < 4; column++)
            sum += glms_vec4_distance(place.col[column], one->saved.col[column]);
    }
    return sum;
}

static double find_saved_pose(const GArray *moved, double seconds, double fps) {
    double frames = round(seconds * fps);
    if (!(fps > 0 && frames * moved->len < MOST_COMPARED_POSES))
        return NAN;
    double found = NAN;
    double nearest = INFINITY;
    double next = INFINITY;
    for (int frame = 0; frame <= frames; frame++) {
        double distance = distance_from_saved(moved, frame / fps);
        next = fmin(next, fmax(distance, nearest));
        found = distance < nearest ? frame / fps : found;
        nearest = fmin(nearest, distance);
    }
    return CLEAR_LEAD * nearest < next ? found : NAN;
}

void action_assign(Arena *arena, const char *name, double fps, const GArray *moved) {
    RigAction *action = arena_allocate(arena, 1, sizeof *action);
    TrackSpan span = {0};
    for (guint i = 0; i < moved->len; i++) {
        RigNode *node = g_array_index(moved, MovedNode, i).node;
        span_include_joint(&span, &node->joint);
        node->action = action;
    }
    *action = (RigAction){arena_adopt(arena, g_strdup(name)), span.last,
                          find_saved_pose(moved, span.last, fps)};
}

typedef struct {
    double frame, last; // the seconds of one frame, and the time of the last
    bool loops;
} Frames;

static bool is_same_frame(const Frames *frames, double first, double second) {
    return fabs(first - second) < frames->frame / 2;
}

// A cycle's last key repeats its first.
static bool fills_scene(const Frames *frames, const RigAction *action) {
    return is_same_frame(frames, action->seconds, frames->last) ||
           (frames->loops && is_same_frame(frames, action->seconds, frames->last + frames->frame));
}

// An action has its first pose on every frame before it too, and its last on every frame after.
static bool was_saved_midway(const Frames *frames, const RigAction *action) {
    return action->saved_at > frames->frame / 2 &&
           action->saved_at < action->seconds - frames->frame / 2;
}

// The action's time at the scene's first frame, or NAN. The saved pose is of one frame in all
// actions, so one that fills the scene places the others.
static double find_start(const Frames *frames, const Rig *rig, const RigAction *action) {
    if (fills_scene(frames, action))
        return 0;
    if (!was_saved_midway(frames, action))
        return NAN;
    for (int i = 0; i < rig->node_count; i++) {
        const RigAction *other = rig->nodes[i].action;
        if (other && fills_scene(frames, other) && was_saved_midway(frames, other))
            return action->saved_at - other->saved_at;
    }
    return NAN;
}

static const char EXPORT_ADVICE[] = "export with NLA Strips and All Actions off";

// An action that would end with the scene if the file was exported on the first frame probably
// was. A longer one that was exported later looks the same.
static double guess_start(Block *block, const char *field, const char *path, const Frames *frames,
                          const RigAction *action) {
    bool is_midway = was_saved_midway(frames, action);
    double guess =
        is_midway && is_same_frame(frames, action->seconds - action->saved_at, frames->last)
            ? action->saved_at
            : 0;
    g_autofree char *hint =
        is_midway ? g_strdup_printf(" (%.6g if the file was exported on that frame%s)",
                                    action->saved_at, guess > 0 ? ", as is assumed" : "")
                  : g_strdup("");
    block_warn(block, field,
               "%s does not say on which frame '%.80s' begins, and it has %.0f frames where the "
               "scene has %.0f, so it may play early or late; set `time_offset` to the seconds "
               "from its first key to the scene's first frame%s, or %s",
               path, action->name, action->seconds / frames->frame + 1,
               frames->last / frames->frame + 1, hint, EXPORT_ADVICE);
    return guess;
}

double action_time_offset(Block *block, const char *field, const char *path, const Rig *rig,
                          const bool *used) {
    const Loader *loader = block->loader;
    double frame = scene_frame_seconds(&loader->as_declared);
    Frames frames = {frame, (declared_frame_count(loader) - 1) * frame, loader->scene->loop};
    const RigAction *first = NULL;
    double offset = 0;
    for (int i = 0; i < rig->node_count; i++) {
        const RigAction *action = rig->nodes[i].action;
        if (!used[i] || !action || action == first)
            continue;
        double start = find_start(&frames, rig, action);
        if (isnan(start))
            return guess_start(block, field, path, &frames, action);
        if (first && !is_same_frame(&frames, start, offset)) {
            block_warn(block, field,
                       "in %s, '%.80s' and '%.80s' begin on different frames, but play from the "
                       "same; take each object on its own with `node`, or %s",
                       path, first->name, action->name, EXPORT_ADVICE);
            return 0;
        }
        first = action;
        offset = start;
    }
    return offset;
}
