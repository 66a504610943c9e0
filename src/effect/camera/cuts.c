#include "effect/camera/cuts.h"

#include <glib.h>

#include "base/curve.h"
#include "effect/camera/view.h"

// A cut changes the view this many times as much as equal times before and after it do.
static const float CUT_RATIO = 4;
// Moving the camera so much more than around it is a cut, however far away its subject is.
static const float SURE_RATIO = 30;
// A cut shifts the picture by at least this share of its height. Between two frames a shaky camera
// does a little of that too.
static const float LEAST_JUMP = 1e-3F;
static const float LEAST_JUMP_BETWEEN_FRAMES = 0.05F;
// No program bakes a camera at under 10 frames a second.
static const double LONGEST_BAKED_FRAME = 0.101;

typedef struct {
    const Scene *scene;
    double time, reach;
    Uncut uncut;
} Search;

// Files store times as floats, so a key may lie this far from the frame that it is meant for.
static double slack_at(double time) {
    return 1e-6 * fmax(1, fabs(time));
}

// How far turning, zooming and moving each shift the picture, in picture heights.
static vec3s change_between(const View *a, const View *b) {
    float turned = view_turn_between(a, b);
    float height = 2 * a->half_height * (a->orthographic ? 1 : a->focus_distance);
    return (vec3s){{turned * a->focus_distance / height,
                    fabsf(logf(b->half_height / a->half_height)),
                    view_travel_between(a, b) / height}};
}

static bool jumps(const Scene *scene, double from, double to) {
    View views[4];
    for (int i = 0; i < 4; i++)
        views[i] = view_at(scene, from + (i - 1) * (to - from));
    vec3s change = change_between(&views[1], &views[2]);
    vec3s usual =
        glms_vec3_maxv(change_between(&views[0], &views[1]), change_between(&views[2], &views[3]));
    bool sudden = to - from <= scene_frame_seconds(scene) / 4;
    for (int i = 0; i < 3; i++)
        if (change.raw[i] > CUT_RATIO * usual.raw[i] &&
            change.raw[i] > (sudden ? LEAST_JUMP : LEAST_JUMP_BETWEEN_FRAMES))
            return true;
    return change.z > SURE_RATIO * usual.z && change.z > LEAST_JUMP;
}

// Ends or begins the shot there, if the camera jumps between the two times.
static void try_cut(Search *search, double from, double to) {
    Uncut *uncut = &search->uncut;
    double slack = slack_at(to);
    from = fmin(from, to - 2 * slack);
    double after = to + slack / 100;
    if (after < search->time - search->reach || from > search->time + search->reach ||
        !jumps(search->scene, from, after))
        return;
    if (search->time >= to - slack) {
        uncut->begins = fmax(uncut->begins, after);
    } else if (from < uncut->ends) {
        uncut->ends = from;
        uncut->lasts_until = search->time > from + slack ? to : from;
    }
}

// The keys of a value, or the samples of a track.
typedef struct {
    const double *times;
    size_t stride;
    int count;
    bool steps;
    double offset; // the scene's time when theirs is 0
} Keys;

static double key_time(const Keys *keys, int index) {
    const double *time = (const void *)((const char *)keys->times + (size_t)index * keys->stride);
    return *time + keys->offset;
}

// Whether the keys at `index` and after it are neighbouring frames, of the scene or of a file.
static bool is_one_frame(const Scene *scene, const Keys *keys, int index) {
    double seconds = key_time(keys, index + 1) - key_time(keys, index);
    double frame = scene_frame_seconds(scene);
    if (fabs(seconds - frame) < 0.05 * frame &&
        fabs(remainder(key_time(keys, index), frame)) < 0.05 * frame)
        return true;
    if (scene->camera.joint_count == 0 || keys->count < 3 || seconds > LONGEST_BAKED_FRAME)
        return false;
    int other = index > 0 ? index - 1 : index + 1;
    return fabs(key_time(keys, other + 1) - key_time(keys, other) - seconds) < 0.01 * seconds;
}

static void try_keys(Search *search, Keys keys) {
    double earliest = search->time - search->reach - slack_at(search->time);
    double latest = search->time + search->reach + 3 * slack_at(search->time);
    for (int i = last_at_most(keys.times, keys.stride, keys.count, earliest - keys.offset);
         i + 1 < keys.count && key_time(&keys, i) <= latest; i++) {
        double from = key_time(&keys, i);
        double to = key_time(&keys, i + 1);
        if (keys.steps)
            try_cut(search, to, to);
        else if (to - from <= scene_frame_seconds(search->scene) / 4 ||
                 is_one_frame(search->scene, &keys, i))
            try_cut(search, from, to);
    }
}

static void try_track(Search *search, const CameraTrack *track, double offset) {
    try_keys(search, (Keys){&track->samples->time, sizeof(CameraSample), track->count,
                            track->interpolation == TRACK_STEP, offset});
}

// `begins` is when this period of a loop does.
static void try_camera(Search *search, double begins) {
    const Camera *camera = &search->scene->camera;
    const Value *values[CAMERA_VALUES];
    camera_list_values(camera, values);
    for (int i = 0; i < CAMERA_VALUES; i++)
        if (values[i]->form == VALUE_KEYS)
            try_keys(search, (Keys){&values[i]->keys->time, sizeof(Key), values[i]->count,
                                    values[i]->ease == EASE_HOLD, begins});
    for (int i = 0; i < camera->joint_count; i++) {
        try_track(search, &camera->joints[i].translation, begins - camera->time_offset);
        try_track(search, &camera->joints[i].rotation, begins - camera->time_offset);
    }
}

Uncut uncut_at(const Scene *scene, double time, double reach) {
    Search search = {scene, time, reach, {-INFINITY, INFINITY, INFINITY}};
    if (!view_is_animated(scene))
        return search.uncut;
    double period = scene_period(scene);
    double begins = time - scene_wrap_time(scene, time);
    try_camera(&search, begins);
    for (int side = 0; period > 0 && side < 2; side++) {
        try_cut(&search, begins + side * period, begins + side * period);
        try_camera(&search, begins + (side ? period : -period));
    }
    return search.uncut;
}
