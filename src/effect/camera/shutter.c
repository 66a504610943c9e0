#include "effect/camera/shutter.h"

Shutter shutter_at(const Scene *scene, double time) {
    double reach = scene->shutter * scene_frame_seconds(scene) / 2;
    Uncut uncut = uncut_at(scene, time, reach);
    Interval whole = {fmin(fmax(uncut.begins - time, -reach), 0),
                      fmax(fmin(uncut.lasts_until - time, reach), 0)};
    // A shot of a single frame still needs some time to be seen in.
    whole.closes = fmax(whole.closes, whole.opens + reach / 64);
    return (Shutter){scene, time, uncut, whole, whole, NULL};
}

static double within(Interval interval, double share) {
    return interval.opens + (interval.closes - interval.opens) * share;
}

Shutter shutter_slice(const Shutter *shutter, int index, int count) {
    Shutter slice = *shutter;
    slice.part = (Interval){within(shutter->whole, (double)index / count),
                            within(shutter->whole, (index + 1.0) / count)};
    return slice;
}

Shutter shutter_within(const Shutter *shutter, const Copy *copy) {
    Shutter placed = *shutter;
    placed.copy = copy;
    return placed;
}

static double own_time(const Shutter *shutter, double after) {
    return shutter->copy ? copy_time(shutter->copy, shutter->time + after) : shutter->time + after;
}

double shutter_time(const Shutter *shutter) {
    return own_time(shutter, 0);
}

static Interval on_own_clock(const Shutter *shutter, Interval interval) {
    double now = shutter_time(shutter);
    Interval own = {own_time(shutter, interval.opens) - now,
                    own_time(shutter, interval.closes) - now};
    double middle = own_time(shutter, within(interval, 0.5)) - now;
    // A clock that jumps does not show the time between.
    bool jumps = fabs(middle - within(own, 0.5)) > 0.45 * fabs(own.closes - own.opens);
    return jumps ? (Interval){middle, middle} : own;
}

Interval shutter_interval(const Shutter *shutter) {
    return on_own_clock(shutter, shutter->part);
}

Interval shutter_frame_interval(const Shutter *shutter) {
    double half = scene_frame_seconds(shutter->scene) / 2;
    return interval_in_order(on_own_clock(shutter, (Interval){-half, half}));
}

Interval shutter_interval_from_zero(const Shutter *shutter) {
    Interval whole = shutter->whole;
    double zero = -shutter->time;
    if (zero > 0 || zero <= whole.opens)
        return shutter_interval(shutter);
    double squeeze = fmax((whole.closes - zero) / (whole.closes - whole.opens), 1.0 / 128);
    Shutter later = *shutter;
    later.part = (Interval){zero + (shutter->part.opens - whole.opens) * squeeze,
                            zero + (shutter->part.closes - whole.opens) * squeeze};
    return shutter_interval(&later);
}

double shutter_instant(const Shutter *shutter, double moment) {
    return shutter->time + within(shutter->part, moment);
}

View shutter_view(const Shutter *shutter, double moment) {
    const Uncut *uncut = &shutter->uncut;
    return view_at(shutter->scene,
                   fmin(fmax(shutter_instant(shutter, moment), uncut->begins), uncut->ends));
}

Placement shutter_placement(const Shutter *shutter, double moment) {
    if (!shutter->copy)
        return IN_PLACE;
    Instant instant = copy_instant(shutter->copy, shutter_instant(shutter, moment));
    return copy_placement_at(shutter->copy, &instant);
}

float shutter_intensity(const Shutter *shutter) {
    const int samples = 4;
    float sum = 0;
    for (int i = 0; i < samples; i++) {
        Instant instant =
            copy_instant(shutter->copy, shutter_instant(shutter, (i + 0.5) / samples));
        sum += copy_intensity(shutter->copy, &instant);
    }
    return sum / (float)samples;
}

View shutter_view_within(const Shutter *shutter, double moment) {
    View view = shutter_view(shutter, moment);
    Placement placement = shutter_placement(shutter, moment);
    float scale = placement.scale;
    view.world_to_eye =
        glms_mat4_mul(glms_scale_make(glms_vec3_broadcast(1 / scale)),
                      glms_mat4_mul(view.world_to_eye, placement_matrix(placement)));
    view.near /= scale;
    view.focus_distance /= scale;
    view.aperture /= scale;
    view.half_height /= view.orthographic ? scale : 1;
    view.pixels_per_unit *= view.orthographic ? scale : 1;
    return view;
}

// How many pixels the parabola strays, for a corner of the picture at the distance of the focus.
static float parabola_misfit(const Shutter *shutter) {
    View middle = shutter_view(shutter, 0.5);
    float side = middle.half_height * (middle.orthographic ? 1 : middle.focus_distance);
    vec3s probe = {{side, side, -middle.focus_distance}};
    vec3s place = glms_mat4_mulv3(glms_mat4_inv_fast(middle.world_to_eye), probe, 1);
    // Uneven, so that no rhythm of the camera's passes for stillness.
    const float moments[] = {0, 1, 0.11F, 0.27F, 0.41F, 0.63F, 0.76F, 0.92F};
    vec3s seen[sizeof moments / sizeof *moments];
    float misfit = 0;
    for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
        View then = shutter_view(shutter, moments[i]);
        seen[i] = glms_vec3_sub(glms_mat4_mulv3(view_zoomed(&then, &middle), place, 1), probe);
        if (i < 2)
            continue;
        float s = 2 * moments[i] - 1;
        vec3s fitted =
            glms_vec3_muladds(seen[0], s * (s - 1) / 2, glms_vec3_scale(seen[1], s * (s + 1) / 2));
        misfit = fmaxf(misfit, glms_vec3_distance(seen[i], fitted));
    }
    return misfit * view_pixels_per_unit_at(&middle, middle.focus_distance);
}

// The fewest slices, doubling, of which none has a misfit past what is allowed.
static int slices_within(const Shutter *shutter, float (*misfit)(const Shutter *), float allowed) {
    int count = 1;
    for (int index = 0; index < count && count < MOST_SLICES; index++) {
        Shutter slice = shutter_slice(shutter, index, count);
        if (misfit(&slice) > allowed) {
            count *= 2;
            index = -1;
        }
    }
    return count;
}

int shutter_slices_for_camera(const Shutter *shutter) {
    if (shutter->scene->shutter == 0 || !view_is_animated(shutter->scene))
        return 1;
    return slices_within(shutter, parabola_misfit,
                         fmaxf(1, 0.002F * (float)shutter->scene->size[1]));
}

// In seconds of the element's.
static float clock_misfit(const Shutter *shutter) {
    Interval own = {own_time(shutter, shutter->part.opens),
                    own_time(shutter, shutter->part.closes)};
    double misfit = 0;
    for (int i = 1; i < 4; i++)
        misfit = fmax(
            misfit, fabs(own_time(shutter, within(shutter->part, i / 4.0)) - within(own, i / 4.0)));
    return (float)misfit;
}

int shutter_slices_for_clock(const Shutter *shutter) {
    if (shutter->scene->shutter == 0 || !shutter->copy->node->has_keyed_clock)
        return 1;
    Interval own = shutter_interval(shutter);
    double seconds =
        fmax(fabs(own.closes - own.opens), (shutter->whole.closes - shutter->whole.opens) / 4);
    return slices_within(shutter, clock_misfit, (float)(0.03 * seconds));
}
